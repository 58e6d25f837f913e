add_library(jumpwise_scenarios STATIC scenario.cpp)
target_include_directories(jumpwise_scenarios PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(jumpwise_scenarios PUBLIC jumpwise_core jumpwise_cuda)

# The emulation's object comes before jumpwise_core, so the linker keeps its checked copies of the kernels.
jumpwise_test(emulation_test
  SOURCES emulated_backend.cpp emulation_test.cpp
  LIBRARIES jumpwise_scenarios jumpwise_cases)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_options(emulation_test PRIVATE ${sanitizers} -g1)
set_target_properties(emulation_test PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_options(emulation_test PRIVATE ${sanitizers})

# Apart from the emulation, because CUDA does not start under AddressSanitizer.
jumpwise_test(device_test SOURCES backend_test.cpp planning_test.cpp LIBRARIES jumpwise_scenarios)
if(JUMPWISE_HAS_CUDA)
  target_sources(device_test PRIVATE toolkit_test.cpp)
  target_link_libraries(device_test PRIVATE CUDA::cudart_static)
endif()

add_executable(check_case check_case.cpp)
target_link_libraries(check_case PRIVATE jumpwise_cases jumpwise_core fmt::fmt)
set_target_properties(check_case PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
