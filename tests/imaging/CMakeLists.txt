jumpwise_test(imaging_test
  SOURCES image_mode_test.cpp
          picture_test.cpp
          plain_image.cpp
          posterior_test.cpp
          products_test.cpp
          real_scans_test.cpp
          sampling_test.cpp
          scan_test.cpp
          simulation_test.cpp
          sinogram_test.cpp
          views.cpp
  LIBRARIES jumpwise_core jumpwise_cases jumpwise_files Eigen3::Eigen fmt::fmt)
# The inner loop of these tests.
set_source_files_properties(plain_image.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
