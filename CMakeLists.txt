cmake_minimum_required(VERSION 3.25)
project(jumpwise VERSION 0.1.0 LANGUAGES CXX)

option(JUMPWISE_CUDA "Build the CUDA back end where nvcc is found" ON)
option(JUMPWISE_TESTS "Build the tests and benchmarks" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-fno-math-errno>")

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# The public headers, the kernels, and the host's own headers as "folder/name.hpp".
add_library(jumpwise_headers INTERFACE)
target_include_directories(jumpwise_headers INTERFACE include host)

include(cmake/precompile.cmake)
include(cuda/toolkit.cmake)
add_subdirectory(cuda)
add_subdirectory(host)
add_subdirectory(host/files)
add_subdirectory(host/report)
add_subdirectory(host/cli)

add_precompiled_headers(host_headers)
use_precompiled_headers(host_headers jumpwise_core jumpwise_files jumpwise_report jumpwise_cli)

if(JUMPWISE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
