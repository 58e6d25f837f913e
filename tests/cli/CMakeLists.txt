find_package(nlohmann_json REQUIRED)

jumpwise_test(cli_test
  SOURCES commands_test.cpp image_test.cpp model_options_test.cpp program.cpp program_test.cpp
          refine_test.cpp terminal_test.cpp
  LIBRARIES jumpwise_cli jumpwise_core fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(cli_test PRIVATE JUMPWISE_PROGRAM_DIR="$<TARGET_FILE_DIR:jumpwise>")
add_dependencies(cli_test jumpwise)
