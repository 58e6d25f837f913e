find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(jumpwise_bench kernels.cpp main.cpp priors.cpp runs.cpp scaling.cpp)
target_link_libraries(jumpwise_bench PRIVATE jumpwise_core benchmark::benchmark fmt::fmt)

# Programs that write the measured pages of docs/.
add_library(jumpwise_page STATIC command.cpp estimates.cpp page.cpp)
target_link_libraries(jumpwise_page PUBLIC jumpwise_cli jumpwise_core jumpwise_report fmt::fmt)

add_executable(jumpwise_paper paper.cpp)
target_link_libraries(jumpwise_paper PRIVATE jumpwise_page jumpwise_cases)

add_executable(jumpwise_grids grids.cpp replicates.cpp)
target_link_libraries(jumpwise_grids PRIVATE jumpwise_page jumpwise_cases)

add_executable(jumpwise_thesis thesis.cpp)
target_link_libraries(jumpwise_thesis PRIVATE jumpwise_page)

add_executable(jumpwise_scans scans.cpp image_scores.cpp)
target_link_libraries(jumpwise_scans PRIVATE jumpwise_page)

add_executable(jumpwise_images images.cpp)
target_link_libraries(jumpwise_images PRIVATE jumpwise_page nlohmann_json::nlohmann_json)
target_compile_definitions(jumpwise_images PRIVATE
  JUMPWISE_PROGRAM="$<TARGET_FILE:jumpwise>" JUMPWISE_PEER_DRIVER="${CMAKE_CURRENT_SOURCE_DIR}/peer.py")
add_dependencies(jumpwise_images jumpwise)

use_precompiled_headers(host_headers
  jumpwise_bench jumpwise_page jumpwise_paper jumpwise_grids jumpwise_thesis jumpwise_scans jumpwise_images)
