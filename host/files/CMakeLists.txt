find_package(nlohmann_json 3.11 REQUIRED)
# libcsv ships no CMake or pkg-config file. Its archive spares the program a library at run time.
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY NAMES libcsv.a csv REQUIRED)

# The libraries of binary formats. Debian's shared HDF5 loads curl and thirty more, which takes 10 ms at every
# start, so the archives come first.
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED COMPONENTS CXX)
find_package(ZLIB REQUIRED)
find_path(HDF5_INCLUDE_DIR hdf5.h PATH_SUFFIXES hdf5/serial REQUIRED)
find_path(MATIO_INCLUDE_DIR matio.h REQUIRED)
find_library(HDF5_LIBRARY NAMES libhdf5_serial.a hdf5 REQUIRED)
find_library(MATIO_LIBRARY NAMES libmatio.a matio REQUIRED)
find_library(SZIP_LIBRARY NAMES libsz.a sz REQUIRED)
find_library(AEC_LIBRARY NAMES libaec.a aec REQUIRED)
add_library(jumpwise_formats INTERFACE)
target_include_directories(jumpwise_formats SYSTEM INTERFACE ${HDF5_INCLUDE_DIR} ${MATIO_INCLUDE_DIR})
target_link_libraries(jumpwise_formats INTERFACE
  ${MATIO_LIBRARY} ${HDF5_LIBRARY} ${SZIP_LIBRARY} ${AEC_LIBRARY} PNG::PNG TIFF::CXX TIFF::TIFF ZLIB::ZLIB
  Threads::Threads ${CMAKE_DL_LIBS})

add_library(jumpwise_files STATIC
  array_builder.cpp
  array_file.cpp
  binning.cpp
  cell.cpp
  comparison.cpp
  csv_delimiter.cpp
  csv_layout.cpp
  csv_records.cpp
  csv_table.cpp
  data_layout.cpp
  hdf5_array.cpp
  mat_array.cpp
  mat_framing.cpp
  matrix_market.cpp
  npy_array.cpp
  npy_header.cpp
  npy_writer.cpp
  number_type.cpp
  png_array.cpp
  png_writer.cpp
  raw_counts.cpp
  result_files.cpp
  result_folder.cpp
  result_tables.cpp
  selection.cpp
  setting.cpp
  source.cpp
  source_reader.cpp
  statistics.cpp
  stored_array.cpp
  study.cpp
  summary.cpp
  table_array.cpp
  table_signal.cpp
  text.cpp
  tiff_array.cpp
  tiff_writer.cpp
  truth.cpp)
target_include_directories(jumpwise_files SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR})
target_link_libraries(jumpwise_files
  PUBLIC jumpwise_headers
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${LIBCSV_LIBRARY} jumpwise_formats)
