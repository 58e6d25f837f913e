jumpwise_test(imaging_test
  SOURCES picture_test.cpp
          scan_test.cpp
          views.cpp
  LIBRARIES jumpwise_core)
