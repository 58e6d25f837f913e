# Enables CUDA where a toolkit with C++20 is found, and sets JUMPWISE_HAS_CUDA. CMake wants a language enabled
# above every target that links it, so the top-level file includes this one.
set(JUMPWISE_HAS_CUDA OFF)
if(NOT JUMPWISE_CUDA)
  return()
endif()

find_package(CUDAToolkit 12 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
  message(STATUS "No nvcc of CUDA 12 or later: building for the CPU alone")
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()
set(JUMPWISE_OLDEST_ARCHITECTURE 80)
set(CMAKE_CUDA_ARCHITECTURES ${JUMPWISE_OLDEST_ARCHITECTURE})
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)

# CMake 3.25.1 does not know that nvcc has C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
set(JUMPWISE_HAS_CUDA ON)
