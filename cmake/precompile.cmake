# Parsing the standard library is half of the time that it takes to compile or lint a small file.

# add_precompiled_headers(NAME [HEADERS header...] [LIBRARIES target...]): these and what nearly all files include.
function(add_precompiled_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE Eigen3::Eigen fmt::fmt ${arg_LIBRARIES})
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <numbers> <numeric> <optional>
    <span> <string> <variant> <vector> <fmt/format.h> ${arg_HEADERS})
  # GCC pays nothing for what a file does not use. clang-tidy would walk all of it in every file.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_precompile_headers(${name} PRIVATE <Eigen/Dense> <Eigen/SparseCore> <deque> <fstream> <random> <ranges> <thread>)
  endif()
endfunction()

# use_precompiled_headers(NAME TARGET...). Not under a compiler cache, which cannot store what uses them.
function(use_precompiled_headers name)
  if(CMAKE_CXX_COMPILER_LAUNCHER)
    return()
  endif()
  foreach(target IN LISTS ARGN)
    target_link_libraries(${target} PRIVATE Eigen3::Eigen fmt::fmt)
    target_precompile_headers(${target} REUSE_FROM ${name})
  endforeach()
endfunction()
