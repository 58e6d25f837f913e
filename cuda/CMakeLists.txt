add_library(jumpwise_cuda STATIC)
target_include_directories(jumpwise_cuda PUBLIC .)
target_link_libraries(jumpwise_cuda PUBLIC jumpwise_headers)

if(NOT JUMPWISE_HAS_CUDA)
  target_sources(jumpwise_cuda PRIVATE without_cuda.cpp)
  return()
endif()

target_sources(jumpwise_cuda PRIVATE algorithms.cu blas.cpp cards.cpp cuda_backend.cpp kernels.cu runtime.cpp)
target_compile_definitions(jumpwise_cuda PRIVATE JUMPWISE_OLDEST_ARCHITECTURE=${JUMPWISE_OLDEST_ARCHITECTURE})
# The static runtime looks for the driver only when it is first called, so the program starts anywhere.
target_link_libraries(jumpwise_cuda PRIVATE CUDA::cudart_static fmt::fmt ${CMAKE_DL_LIBS})

# Machine code for Ampere, which Ada runs too, and for Hopper; and PTX, which the driver compiles for later GPUs.
# All come from one PTX, which CMake's list cannot say. A second, for Hopper, would give the same kernels.
set(oldest ${JUMPWISE_OLDEST_ARCHITECTURE})
set_target_properties(jumpwise_cuda PROPERTIES CUDA_ARCHITECTURES OFF)
target_compile_options(jumpwise_cuda PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:--generate-code=arch=compute_${oldest},code=[sm_${oldest},sm_90,compute_${oldest}]>")

# Division and roots in single precision may be off by two units in the last place. --use_fast_math would
# also swap log, exp, sin and cos for versions whose error is absolute, which would distort the tails.
target_compile_options(jumpwise_cuda PRIVATE
  "$<$<COMPILE_LANGUAGE:CUDA>:-ftz=true;-prec-div=false;-prec-sqrt=false;--Werror=cross-execution-space-call>")

# Three copies of every kernel would otherwise be over half of the program.
target_compile_options(jumpwise_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=-compress-all>")

# ptxas's registers, stack and spills go to a file beside each object, for ./dev test to print.
set_target_properties(jumpwise_cuda PROPERTIES CUDA_COMPILER_LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/keep-ptxas-report)
