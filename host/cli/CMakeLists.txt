find_package(CLI11 2.1 REQUIRED)

# All but main(), so that tests can link it.
add_library(jumpwise_cli STATIC
  arguments.cpp
  closing_lines.cpp
  compare_command.cpp
  cost_meter.cpp
  devices_command.cpp
  estimate_commands.cpp
  image_options.cpp
  inputs.cpp
  interrupt.cpp
  option_values.cpp
  parser.cpp
  presentation.cpp
  prior_options.cpp
  progress_display.cpp
  read_data.cpp
  refine_command.cpp
  resolved_options.cpp
  shared_options.cpp
  simulate_command.cpp
  terminal.cpp
  watch.cpp)
target_link_libraries(jumpwise_cli
  PUBLIC jumpwise_files
  PRIVATE jumpwise_core jumpwise_report CLI11::CLI11 fmt::fmt)

add_executable(jumpwise main.cpp)
target_link_libraries(jumpwise PRIVATE jumpwise_cli)
