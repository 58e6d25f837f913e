find_package(benchmark REQUIRED)

add_executable(jumpwise_bench kernels.cpp main.cpp priors.cpp runs.cpp scaling.cpp)
target_link_libraries(jumpwise_bench PRIVATE jumpwise_core benchmark::benchmark fmt::fmt)

# Programs that write the measured pages of docs/.
add_library(jumpwise_page STATIC page.cpp)
target_link_libraries(jumpwise_page PUBLIC jumpwise_core jumpwise_report fmt::fmt)

add_executable(jumpwise_paper paper.cpp)
target_link_libraries(jumpwise_paper PRIVATE jumpwise_page jumpwise_cases)

add_executable(jumpwise_grids grids.cpp replicates.cpp)
target_link_libraries(jumpwise_grids PRIVATE jumpwise_page jumpwise_cases)

use_precompiled_headers(host_headers jumpwise_bench jumpwise_page jumpwise_paper jumpwise_grids)
