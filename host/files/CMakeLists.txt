find_package(nlohmann_json 3.11 REQUIRED)
# libcsv ships no CMake or pkg-config file. Its archive spares the program a library at run time.
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY NAMES libcsv.a csv REQUIRED)

add_library(jumpwise_files STATIC
  array_builder.cpp
  array_file.cpp
  cell.cpp
  comparison.cpp
  csv_delimiter.cpp
  csv_layout.cpp
  csv_records.cpp
  csv_table.cpp
  matrix_market.cpp
  npy_array.cpp
  npy_header.cpp
  result_files.cpp
  result_folder.cpp
  result_tables.cpp
  setting.cpp
  source.cpp
  source_reader.cpp
  statistics.cpp
  study.cpp
  summary.cpp
  table_array.cpp
  table_signal.cpp
  text.cpp
  truth.cpp)
target_include_directories(jumpwise_files SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR})
target_link_libraries(jumpwise_files
  PUBLIC jumpwise_headers
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${LIBCSV_LIBRARY})
