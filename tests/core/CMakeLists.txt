jumpwise_test(core_test
  SOURCES calibration_test.cpp
          diagnostics_test.cpp
          fine_grids_test.cpp
          fine_samples_test.cpp
          instruments_test.cpp
          job_size_test.cpp
          jumps_test.cpp
          mode_test.cpp
          model_test.cpp
          moves_test.cpp
          nested_test.cpp
          plain_density.cpp
          priors_test.cpp
          random_test.cpp
          reference_test.cpp
          refinement_test.cpp
          run_test.cpp
          settling_test.cpp
          signals.cpp
          simulate_test.cpp
          workbench.cpp
  LIBRARIES jumpwise_core jumpwise_cases jumpwise_files Eigen3::Eigen)
# The inner loops of these tests.
set_source_files_properties(plain_density.cpp workbench.cpp
  PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
