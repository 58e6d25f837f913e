find_package(rapidcheck REQUIRED)

jumpwise_test(files_test
  SOURCES array_test.cpp binary_formats_test.cpp preparation_test.cpp property_test.cpp
          reading_test.cpp writing_test.cpp
  LIBRARIES jumpwise_files jumpwise_formats fmt::fmt rapidcheck)
