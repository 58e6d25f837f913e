find_package(Boost REQUIRED)
find_path(LBFGSPP_INCLUDE_DIR LBFGSB.h REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

add_library(jumpwise_core STATIC
  api/back_projection.cpp
  api/catalogue.cpp
  api/check_device.cpp
  api/estimate.cpp
  api/job_size.cpp
  api/mode.cpp
  api/open_device.cpp
  api/posterior.cpp
  api/preflight.cpp
  api/sample.cpp
  api/simulate.cpp
  api/trial.cpp
  api/validate.cpp
  api/validate_basis.cpp
  cpu/cpu_backend.cpp
  cpu/crew.cpp
  cpu/instruction_set.cpp
  imaging/axis_links.cpp
  imaging/back_projection.cpp
  imaging/beam.cpp
  imaging/find_air.cpp
  imaging/find_axis.cpp
  imaging/find_disc.cpp
  imaging/find_overhang.cpp
  imaging/fourier.cpp
  imaging/image_model.cpp
  imaging/image_problem.cpp
  imaging/picture_blur.cpp
  imaging/projector.cpp
  imaging/raster.cpp
  imaging/scan.cpp
  imaging/setting.cpp
  imaging/sinogram.cpp
  imaging/stencil_matrix.cpp
  imaging/sweep.cpp
  imaging/view.cpp
  instruments/gaussian_blur.cpp
  instruments/kind.cpp
  model/band_matrix.cpp
  model/blur.cpp
  model/correlation.cpp
  model/grid.cpp
  model/interpolation.cpp
  model/least_squares.cpp
  model/make_problem.cpp
  model/open_directions.cpp
  model/prior_terms.cpp
  model/problem.cpp
  model/projection.cpp
  model/rough_estimate.cpp
  model/signal_facts.cpp
  model/sparse.cpp
  optimisation/barrier.cpp
  optimisation/curvature_pattern.cpp
  optimisation/descent.cpp
  optimisation/edge_energy.cpp
  optimisation/envelope.cpp
  optimisation/image_descent.cpp
  optimisation/image_landscape.cpp
  optimisation/image_preconditioner.cpp
  optimisation/landscape.cpp
  optimisation/preconditioner.cpp
  optimisation/search.cpp
  optimisation/term_energy.cpp
  priors/differences.cpp
  priors/wavelets.cpp
  refinement/distance.cpp
  refinement/edges.cpp
  refinement/pixels.cpp
  refinement/powers.cpp
  sampling/atom_maker.cpp
  sampling/audit.cpp
  sampling/chains.cpp
  sampling/coarse_tiling.cpp
  sampling/colouring.cpp
  sampling/diagnostics.cpp
  sampling/dictionary.cpp
  sampling/emphasis.cpp
  sampling/gram.cpp
  sampling/image_atoms.cpp
  sampling/image_schedule.cpp
  sampling/jump_runs.cpp
  sampling/jumps.cpp
  sampling/move_set.cpp
  sampling/nested_basis.cpp
  sampling/nested_tables.cpp
  sampling/pacer.cpp
  sampling/panels.cpp
  sampling/precision.cpp
  sampling/run.cpp
  sampling/scale_range.cpp
  sampling/schedule.cpp
  sampling/scores.cpp
  sampling/settle.cpp
  sampling/settle_image.cpp
  sampling/slopes.cpp
  sampling/start.cpp
  sampling/strips.cpp
  sampling/warm_start.cpp
  simulation/image.cpp
  simulation/phantoms.cpp
  simulation/prior_draw.cpp
  simulation/signals.cpp)
target_include_directories(jumpwise_core SYSTEM PRIVATE ${LBFGSPP_INCLUDE_DIR})
target_compile_definitions(jumpwise_core PRIVATE JUMPWISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(jumpwise_core
  PUBLIC jumpwise_headers
  PRIVATE jumpwise_cuda Boost::headers Eigen3::Eigen fmt::fmt Threads::Threads)

# Each name stands for FOLDER/NAME.cpp, which defines `KIND FOLDER::NAME()`.
function(register folder kind)
  list(TRANSFORM ARGN APPEND "()" OUTPUT_VARIABLE calls)
  list(JOIN calls ", " calls)
  configure_file(model/registry.cpp.in ${folder}.cpp @ONLY)
  list(TRANSFORM ARGN REPLACE "(.+)" "${folder}/\\1.cpp" OUTPUT_VARIABLE sources)
  target_sources(jumpwise_core PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/${folder}.cpp)
endfunction()

register(priors PriorKind
  hierarchical
  tv
  cauchy
  besov
  gaussian
  matern)
register(instruments InstrumentKind
  psf
  matrix)

# The SIMD kernels, once for each instruction set; the program picks one when it runs.
function(add_instruction_set name)
  add_library(jumpwise_${name} OBJECT cpu/simd_kernels.cpp)
  target_compile_options(jumpwise_${name} PRIVATE -ffp-contract=fast ${ARGN})
  target_compile_definitions(jumpwise_${name} PRIVATE HWY_IS_DEBUG_BUILD=0)
  target_include_directories(jumpwise_${name} SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
  target_link_libraries(jumpwise_${name} PRIVATE jumpwise_headers)
  target_sources(jumpwise_core PRIVATE $<TARGET_OBJECTS:jumpwise_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Highway counts AES as part of these sets, and without it falls back to SSSE3.
  add_instruction_set(avx2 -march=haswell -maes)
  add_instruction_set(avx512 -march=skylake-avx512 -maes -mprefer-vector-width=512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # Highway counts the cryptographic instructions as part of NEON. The kernels use none of them.
  add_instruction_set(neon -march=armv8-a+crypto)
endif()
