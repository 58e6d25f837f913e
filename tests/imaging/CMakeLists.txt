jumpwise_test(imaging_test
  SOURCES picture_test.cpp
          plain_image.cpp
          posterior_test.cpp
          real_scans_test.cpp
          sampling_test.cpp
          scan_test.cpp
          simulation_test.cpp
          sinogram_test.cpp
          views.cpp
  LIBRARIES jumpwise_core jumpwise_files)
