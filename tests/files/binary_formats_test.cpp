// Files are written by each format's own library, and hold `ramp`, whose values tell their places.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <hdf5.h>
#include <matio.h>
#include <png.h>
#include <tiffio.h>
#include <unistd.h>

#include <cmath>
#include <numeric>

#include "files/array_file.hpp"
#include "files/npy_bytes.hpp"
#include "files/npy_writer.hpp"
#include "files/png_writer.hpp"
#include "files/scratch_folder.hpp"
#include "files/tiff_writer.hpp"

namespace jumpwise {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using Shape = std::vector<int>;
using Values = std::vector<double>;

// Neither side is a multiple of a TIFF's tile or strip.
constexpr int kPages = 3;
constexpr int kRows = 19;
constexpr int kColumns = 35;

int ramp(int page, int row, int column) { return 10000 * page + 100 * row + column; }

template <typename Number = double, typename Value>
std::vector<Number> tabulate(int first, int second, const Value& value) {
  std::vector<Number> values;
  for (int row = 0; row < first; ++row)
    for (int column = 0; column < second; ++column) values.push_back(static_cast<Number>(value(row, column)));
  return values;
}

template <typename Number = double>
std::vector<Number> stack() {
  return tabulate<Number>(kPages * kRows, kColumns,
                          [](int i, int j) { return ramp(i / kRows, i % kRows, j); });
}

template <typename Number = double>
std::vector<Number> column_major_stack() {
  return tabulate<Number>(kColumns * kRows, kPages,
                          [](int i, int j) { return ramp(j, i % kRows, i / kRows); });
}

void expect_array(const Array& array, const Shape& shape, const Values& values) {
  EXPECT_EQ(array.shape, shape);
  EXPECT_EQ(array.values, values);
}

void expect_stack(const Source& source, bool integers) {
  const Shape shape = {kPages, kRows, kColumns};
  EXPECT_TRUE(is_array_file(source));
  EXPECT_EQ(array_info(source).shape, shape);
  const Array whole = read_array(source);
  expect_array(whole, shape, stack());
  EXPECT_EQ(whole.integers, integers);
  expect_array(read_slice(source, 0, 1), {kRows, kColumns},
               tabulate(kRows, kColumns, [](int i, int j) { return ramp(1, i, j); }));
  expect_array(read_slice(source, 1, 17), {kPages, kColumns},
               tabulate(kPages, kColumns, [](int i, int j) { return ramp(i, 17, j); }));
  expect_array(read_slice(source, 2, 33), {kPages, kRows},
               tabulate(kPages, kRows, [](int i, int j) { return ramp(i, j, 33); }));
}

void expect_refused(const Source& source, const std::string& part) {
  EXPECT_THAT([&] { read_array(source); }, testing::ThrowsMessage<InputError>(HasSubstr(part)));
}

/// A file that is cut anywhere is refused, or has lost nothing of the array. The libraries print nothing.
void expect_cuts_refused(const Source& source) {
  const std::string whole = file_content(source.file);
  const Values values = read_array(source).values;
  int refused = 0;
  testing::internal::CaptureStderr();
  for (std::size_t size = 8; size < whole.size(); size += 1 + whole.size() / 60) {
    put_file("cut", whole.substr(0, size));
    try {
      EXPECT_EQ(read_array({"cut", source.column}).values, values) << size;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("cut"));
      ++refused;
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_GT(refused, 0);
}

void flip_middle_byte(const std::string& file) {
  std::string bytes = file_content(file);
  bytes[bytes.size() / 2] ^= 1;
  put_file(file, bytes);
}

class Formats : public testing::Test {
 protected:
  const Source file = {"f", {}};

 private:
  ScratchFolder folder_;
};

TEST_F(Formats, NpyStacksOfBothOrders) {
  const std::string sides = fmt::format("{}, {}, {}", kPages, kRows, kColumns);
  put_file("f", npy(">i2", sides, bytes_of(stack<std::int16_t>(), std::endian::big)));
  expect_stack(file, true);
  put_file("f", npy("<f4", sides, bytes_of(column_major_stack<float>()), true));
  expect_stack(file, false);
  EXPECT_FALSE(array_info(file).picture);
  expect_cuts_refused(file);
  for (const int index : {-1, kRows}) {
    EXPECT_THAT([&] { read_slice(file, 1, index); },
                testing::ThrowsMessage<InputError>(HasSubstr("3 x 19 x 35, which has no slice")));
  }
}

TEST_F(Formats, ASliceComesFromAFileBeyondTheLimit) {
  put_file("f", npy("|u1", "3, 1000000, 1000", ""));
  expect_refused(file, "too large");
  EXPECT_THROW(read_slice(file, 1, 0), InputError);
  std::filesystem::resize_file("f", std::filesystem::file_size("f") + 2'999'999'999);  // a hole in the disk
  std::ofstream("f", std::ios::app) << '\7';
  Values expected(3000);
  expected.back() = 7;
  expect_array(read_slice(file, 1, 999'999), {3, 1000}, expected);
}

TEST_F(Formats, TablesKeepTheirGaps) {
  put_file("f", "1,,0,nan\n4,,6,7\n");
  EXPECT_FALSE(is_array_file(file));
  EXPECT_THAT(array_info(file).shape, ElementsAre(2, 4));
  EXPECT_THAT(read_array(file).values, ElementsAre(1, IsNan(), 0, IsNan(), 4, IsNan(), 6, 7));
  put_file("f", ",400,500\n0,1,2\n");
  expect_refused(file, "if this line is a header");
}

/// A pipe that holds a few bytes.
class Pipe {
 public:
  explicit Pipe(const std::string& content) {
    EXPECT_EQ(pipe(ends_.data()), 0);
    EXPECT_EQ(write(ends_[1], content.data(), content.size()), std::ssize(content));
    close(ends_[1]);
  }
  ~Pipe() { close(ends_[0]); }

  Source source() const { return {fmt::format("/dev/fd/{}", ends_[0]), {}}; }

 private:
  std::array<int, 2> ends_{};
};

TEST_F(Formats, APipeIsReadAfterItsShapeIsAsked) {
  const Values values = {1, 2, 3, 4, 5, 6};
  for (const std::string& content : {encode_npy(2, 3, values), std::string("1,2,3\n4,5,6\n")}) {
    const Pipe stream(content);
    EXPECT_EQ(is_array_file(stream.source()), content[0] != '1');
    EXPECT_THAT(array_info(stream.source()).shape, ElementsAre(2, 3));
    expect_array(read_array(stream.source()), {2, 3}, values);
  }
  expect_refused(Pipe(encode_tiff(2, 3, values)).source(), "cannot be read from a stream");
}

/// `bytes` has one for each sample, or two for 16 bits.
void write_png(int bits, int type, int interlace, std::vector<png_byte> bytes) {
  std::FILE* file = std::fopen("f", "wb");
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  png_set_IHDR(png, info, kColumns, kRows, bits, type, interlace, 0, 0);
  png_set_gAMA(png, info, 0.7);  // which must not be applied
  std::array<png_bytep, kRows> rows{};
  for (int row = 0; row < kRows; ++row) rows[row] = &bytes[row * bytes.size() / kRows];
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  std::fclose(file);
}

TEST_F(Formats, PngOfEveryDepth) {
  for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
    for (const int bits : {1, 2, 4, 8, 16}) {
      SCOPED_TRACE(bits);
      const auto value = [&](int row, int column) {
        return ramp(1, row, column) % ((1 << bits) + 1) % (1 << bits);
      };
      const std::string wide = bytes_of(tabulate<std::uint16_t>(kRows, kColumns, value), std::endian::big);
      write_png(bits, PNG_COLOR_TYPE_GRAY, interlace,
                bits == 16 ? std::vector<png_byte>(wide.begin(), wide.end())
                           : tabulate<png_byte>(kRows, kColumns, value));
      expect_array(read_array(file), {kRows, kColumns}, tabulate(kRows, kColumns, value));
    }
  }
  EXPECT_TRUE(read_array(file).integers);
  EXPECT_TRUE(array_info(file).picture);
  expect_refused({"f", "index"}, "has no ':index'");
  expect_cuts_refused(file);
  flip_middle_byte("f");
  expect_refused(file, "damaged");
}

int channel(int row, int column, int which) { return std::array{row, column, row + column, 99}[which]; }

void expect_luma(const Array& array) {
  const auto luma = [](int row, int column) { return 0.299 * row + 0.587 * column + 0.114 * (row + column); };
  EXPECT_THAT(array.values, testing::Pointwise(testing::DoubleNear(1e-12), tabulate(kRows, kColumns, luma)));
  EXPECT_FALSE(array.integers);
}

TEST_F(Formats, PngColoursBecomeGreyAndAlphaIsPassedOver) {
  const auto pixels = [](int channels) {
    return tabulate<png_byte>(kRows, kColumns * channels,
                              [&](int i, int j) { return channel(i, j / channels, j % channels); });
  };
  write_png(8, PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE, pixels(4));
  expect_luma(read_array(file));
  write_png(8, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_INTERLACE_NONE, pixels(2));
  EXPECT_EQ(read_array(file).values, tabulate(kRows, kColumns, [](int row, int) { return row; }));
}

TEST_F(Formats, WrittenPicturesReadBack) {
  const std::vector<Rgb> colours = {{255, 0, 0}, {7, 7, 7}, {0, 0, 100}};
  const std::vector<std::uint8_t> indices = {2, 0, 1, 1, 1, 0};
  put_file("f", encode_png(2, 3, indices, colours));
  expect_array(read_array({"f", "index"}), {2, 3}, {2, 0, 1, 1, 1, 0});
  expect_array(read_array(file), {2, 3}, {11.4, 76.245, 7, 7, 7, 76.245});
  put_file("f", encode_png(3, 1, colours));
  expect_array(read_array({"f", "rgb"}), {3, 1, 3}, {255, 0, 0, 7, 7, 7, 0, 0, 100});

  put_file("f", encode_tiff(2, 3, Values{0.1, -2, 3, 4, 0, 0x1p100}));
  expect_array(read_array(file), {2, 3}, {0.1F, -2, 3, 4, 0, 0x1p100});
  EXPECT_EQ(read_matrix(file).entries.size(), 5);
}

TEST_F(Formats, WrittenNpyIsWhatNumpyWrites) {
  const Values values = {0.1, -2, 3, 4, 0, 1e300};
  std::string dictionary = "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }";
  dictionary.resize(117, ' ');
  EXPECT_EQ(encode_npy(2, 3, values), npy_start(dictionary + "\n") + bytes_of(values));
}

struct TiffLayout {
  const char* mode = "wl";
  int compression = COMPRESSION_NONE;
  bool tiled = false;
  int photometric = PHOTOMETRIC_MINISBLACK;
  int planar = PLANARCONFIG_CONTIG;
  int pages = kPages;
  int columns = kColumns;
};

constexpr int kTile = 16;

template <typename Number>
void describe_page(TIFF* tiff, const TiffLayout& layout, int channels) {
  const int whole_format = std::is_signed_v<Number> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
  for (const auto& [tag, setting] : std::initializer_list<std::pair<ttag_t, int>>{
           {TIFFTAG_IMAGELENGTH, kRows},
           {TIFFTAG_IMAGEWIDTH, layout.columns},
           {TIFFTAG_SAMPLESPERPIXEL, channels},
           {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Number)},
           {TIFFTAG_SAMPLEFORMAT, std::is_integral_v<Number> ? whole_format : SAMPLEFORMAT_IEEEFP},
           {TIFFTAG_PHOTOMETRIC, layout.photometric},
           {TIFFTAG_PLANARCONFIG, layout.planar},
           {TIFFTAG_COMPRESSION, layout.compression},
           {layout.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, kTile}})
    TIFFSetField(tiff, tag, setting);
  if (layout.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, kTile);
}

/// value(page, row, column, channel)
template <typename Number, typename Value>
void write_tiff(const TiffLayout& layout, const Value& value) {
  const int channels = layout.photometric == PHOTOMETRIC_RGB ? 3 : 1;
  const int together = layout.planar == PLANARCONFIG_CONTIG ? channels : 1;
  const int width = layout.tiled ? kTile : layout.columns;
  TIFF* tiff = TIFFOpen("f", layout.mode);
  const auto write_piece = [&](int page, int top, int left, int plane) {
    const int height = layout.tiled ? kTile : std::min(kTile, kRows - top);
    auto piece = tabulate<Number>(height, width * together, [&](int i, int j) {
      return value(page, top + i, left + j / together, plane + j % together);
    });
    if (layout.tiled) return TIFFWriteTile(tiff, piece.data(), left, top, 0, plane);
    return TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), piece.data(),
                                 static_cast<tmsize_t>(piece.size() * sizeof(Number)));
  };
  for (int page = 0; page < layout.pages; ++page) {
    describe_page<Number>(tiff, layout, channels);
    for (int plane = 0; plane < channels / together; ++plane)
      for (int top = 0; top < kRows; top += kTile)
        for (int left = 0; left < layout.columns; left += width) write_piece(page, top, left, plane);
    TIFFWriteDirectory(tiff);
  }
  TIFFClose(tiff);
}

int tiff_ramp(int page, int row, int column, int /*channel*/) { return ramp(page, row, column); }

TEST_F(Formats, TiffStacksOfEveryLayout) {
  for (const TiffLayout& layout :
       {TiffLayout{}, TiffLayout{"wb", COMPRESSION_LZW}, TiffLayout{"w8", COMPRESSION_ADOBE_DEFLATE, true},
        TiffLayout{"wb", COMPRESSION_PACKBITS, true, PHOTOMETRIC_MINISWHITE}}) {
    SCOPED_TRACE(layout.compression);
    write_tiff<std::uint16_t>(layout, tiff_ramp);
    expect_stack(file, true);
    write_tiff<float>(layout, tiff_ramp);
    expect_stack(file, false);
    expect_cuts_refused(file);
  }
  EXPECT_TRUE(array_info(file).picture);
  write_tiff<std::int32_t>({.pages = 1}, [](int, int row, int column, int) { return -ramp(7, row, column); });
  EXPECT_EQ(read_array(file).values[kColumns + 2], -70102);
  write_tiff<float>({.mode = "a", .columns = 4}, tiff_ramp);
  expect_refused(file, "19 x 35 pixels on page 1 but 19 x 4 on page 2");
}

TEST_F(Formats, TiffColoursBecomeGrey) {
  for (const int planar : {PLANARCONFIG_CONTIG, PLANARCONFIG_SEPARATE}) {
    for (const bool tiled : {false, true}) {
      write_tiff<std::uint8_t>(
          {.tiled = tiled, .photometric = PHOTOMETRIC_RGB, .planar = planar, .pages = 1},
          [](int, int row, int column, int which) { return channel(row, column, which); });
      expect_luma(read_array(file));
    }
  }
}

TEST_F(Formats, TiffOfTwelveBitsAndAStackThatHidesItsPages) {
  const auto write = [](const char* description) {
    TIFF* tiff = TIFFOpen("f", "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 2);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 1);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 12);
    TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, description);
    std::array<std::uint8_t, 3> row = {0xab, 0xcd, 0xef};
    TIFFWriteScanline(tiff, row.data(), 0, 0);
    TIFFClose(tiff);
  };
  write("ImageJ=1.54f\nimages=1\n");
  EXPECT_THAT(read_vector(file, "--psf"), ElementsAre(0xabc, 0xdef));
  write("ImageJ=1.54f\nimages=12\n");
  expect_refused(file, "lists only its first page");
}

template <typename Number>
matvar_t* mat_array(const char* name, matio_classes kind, matio_types type, std::vector<std::size_t> sides,
                    std::vector<Number> values, int flags = 0) {
  return Mat_VarCreate(name, kind, type, static_cast<int>(sides.size()), sides.data(),
                       static_cast<void*>(values.data()), flags);
}

matvar_t* mat_stack(const char* name) {
  return mat_array(name, MAT_C_INT16, MAT_T_INT16, {kPages, kRows, kColumns},
                   column_major_stack<std::int16_t>());
}

/// [0 7 0; 5 0 0; 6 0 0; 0 0 0]
matvar_t* mat_sparse(const char* name) {
  std::array<mat_uint32_t, 3> rows = {1, 2, 0};
  std::array<mat_uint32_t, 4> starts = {0, 2, 3, 3};
  std::array<double, 3> values = {5, 6, 7};
  return mat_array<mat_sparse_t>(name, MAT_C_SPARSE, MAT_T_DOUBLE, {4, 3},
                                 {{3, rows.data(), 3, starts.data(), 4, 3, values.data()}});
}

matvar_t* mat_struct(const char* name, std::vector<matvar_t*> fields) {
  fields.push_back(nullptr);
  return mat_array(name, MAT_C_STRUCT, MAT_T_STRUCT, {1, 1}, fields);
}

void write_mat(mat_ft version, matio_compression compression, std::initializer_list<matvar_t*> variables) {
  mat_t* mat = Mat_CreateVer("f", nullptr, version);
  for (matvar_t* variable : variables) {
    EXPECT_EQ(Mat_VarWrite(mat, variable, compression), 0);
    Mat_VarFree(variable);
  }
  Mat_Close(mat);
}

void expect_sparse(const Source& source) {
  expect_array(read_array(source), {4, 3}, {0, 7, 0, 5, 0, 0, 6, 0, 0, 0, 0, 0});
  EXPECT_THAT(
      read_matrix(source).entries,
      ElementsAre(testing::FieldsAre(1, 0, 5), testing::FieldsAre(2, 0, 6), testing::FieldsAre(0, 1, 7)));
}

TEST_F(Formats, MatOfVersions5To73) {
  for (const auto& [version, compression] :
       {std::pair(MAT_FT_MAT5, MAT_COMPRESSION_NONE), std::pair(MAT_FT_MAT5, MAT_COMPRESSION_ZLIB),
        std::pair(MAT_FT_MAT73, MAT_COMPRESSION_ZLIB)}) {
    SCOPED_TRACE(testing::Message() << version << " " << compression);
    write_mat(version, compression,
              {mat_array<char>("note", MAT_C_CHAR, MAT_T_UINT8, {1, 2}, {'h', 'i'}), mat_stack("scan")});
    expect_stack(file, true);

    write_mat(version, compression,
              {mat_array<char>("mask", MAT_C_UINT8, MAT_T_UINT8, {2, 2}, {1, 1, 0, 1}, MAT_F_LOGICAL),
               mat_array<matvar_t*>("cells", MAT_C_CELL, MAT_T_CELL, {1, 2}, {mat_sparse(""), mat_stack("")}),
               mat_struct("Data", {mat_sparse("A"), mat_struct("raw", {mat_stack("counts")})})});
    expect_array(read_array({"f", "mask"}), {2, 2}, {1, 0, 1, 1});
    expect_stack({"f", "Data.raw.counts"}, true);
    expect_stack({"f", "cells{2}"}, true);
    expect_sparse({"f", "Data.A"});
    expect_refused(file, "holds 5 arrays; give FILE:NAME");
    expect_refused({"f", "Data"}, "Data.raw.counts (3 x 19 x 35)");
    expect_cuts_refused({"f", "Data.raw.counts"});
  }
}

TEST_F(Formats, MatOfVersion4) {
  Values parts = {1, 2};
  write_mat(MAT_FT_MAT4, MAT_COMPRESSION_NONE,
            {mat_sparse("A"),
             mat_array<mat_complex_split_t>("z", MAT_C_DOUBLE, MAT_T_DOUBLE, {1, 2},
                                            {{parts.data(), parts.data()}}, MAT_F_COMPLEX),
             mat_array<float>("b", MAT_C_SINGLE, MAT_T_SINGLE, {2, 3}, {1, 4, 2, 5, 3, 6})});
  expect_sparse({"f", "A"});
  expect_array(read_array({"f", "b"}), {2, 3}, {1, 2, 3, 4, 5, 6});
  expect_refused({"f", "z"}, "complex");
  expect_cuts_refused({"f", "b"});
}

TEST_F(Formats, DamagedMatFiles) {
  constexpr std::size_t kFirstSide = 160;
  write_mat(MAT_FT_MAT5, MAT_COMPRESSION_NONE, {mat_stack("scan")});
  put_file("f", file_content("f").replace(kFirstSide, 4, bytes_of<std::int32_t>({300'000})));
  expect_refused(file, "claims more values");

  write_mat(MAT_FT_MAT5, MAT_COMPRESSION_ZLIB, {mat_stack("scan")});
  flip_middle_byte("f");
  expect_refused(file, "damaged");
}

/// Returns the open dataset.
hid_t add_dataset(hid_t file, const char* path, hid_t type, std::vector<hsize_t> sides,
                  const Values& values) {
  const int rank = static_cast<int>(sides.size());
  const hid_t links = H5Pcreate(H5P_LINK_CREATE);
  H5Pset_create_intermediate_group(links, 1);
  const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_chunk(layout, rank, std::vector<hsize_t>(rank, 3).data());
  H5Pset_deflate(layout, 1);
  const hid_t space = H5Screate_simple(rank, sides.data(), nullptr);
  const hid_t dataset = H5Dcreate2(file, path, type, space, links, layout, H5P_DEFAULT);
  if (!values.empty()) H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  for (const hid_t id : {links, layout, space}) H5Idec_ref(id);
  return dataset;
}

TEST_F(Formats, Hdf5) {
  hid_t hdf5 = H5Fcreate("f", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
  H5Dclose(add_dataset(hdf5, "/exchange/data", H5T_STD_U16BE, {kPages, kRows, kColumns}, stack()));
  H5Fclose(hdf5);
  expect_stack(file, true);
  expect_cuts_refused(file);

  hdf5 = H5Fopen("f", H5F_ACC_RDWR, H5P_DEFAULT);
  H5Dclose(add_dataset(hdf5, "theta", H5T_IEEE_F32LE, {3}, {0, NAN, 1.5}));
  H5Dclose(add_dataset(hdf5, "huge", H5T_IEEE_F32LE, {10, 1'000'000'000, 10}, {}));
  H5Lcreate_soft("/exchange", hdf5, "entry", H5P_DEFAULT, H5P_DEFAULT);
  H5Fclose(hdf5);
  expect_stack({"f", "entry/data"}, true);
  EXPECT_THAT(read_vector({"f", "/theta"}, "--angles"), ElementsAre(0, IsNan(), 1.5));
  expect_refused({"f", "/exchange"}, "/exchange/data (3 x 19 x 35), /theta (3)");
  expect_refused({"f", "huge"}, "too large");
  expect_array(read_slice({"f", "huge"}, 1, 5), {10, 10}, Values(100));
}

TEST_F(Formats, MatOfVersion73WithAClassThatMatioLacks) {
  write_mat(MAT_FT_MAT73, MAT_COMPRESSION_NONE,
            {mat_array<char>("note", MAT_C_CHAR, MAT_T_UINT8, {1, 2}, {'h', 'i'}),
             mat_struct("Data", {mat_stack("counts")})});
  const hid_t hdf5 = H5Fopen("f", H5F_ACC_RDWR, H5P_DEFAULT);
  const hid_t object = add_dataset(hdf5, "Author", H5T_STD_U32LE, {3, 6}, {});
  const hid_t text = H5Tcopy(H5T_C_S1);
  H5Tset_size(text, 6);
  const hid_t scalar = H5Screate(H5S_SCALAR);
  const hid_t kind = H5Acreate2(object, "MATLAB_class", text, scalar, H5P_DEFAULT, H5P_DEFAULT);
  H5Awrite(kind, text, "string");
  const hid_t mark =
      H5Acreate2(object, "MATLAB_object_decode", H5T_STD_I32LE, scalar, H5P_DEFAULT, H5P_DEFAULT);
  for (const hid_t id : {mark, kind, scalar, text, object, hdf5}) H5Idec_ref(id);
  expect_stack(file, true);
  expect_stack({"f", "Data.counts"}, true);
}

class FilesOfOtherPrograms : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(folder / "expected.tsv")) GTEST_SKIP() << folder << " is absent";
  }

  const std::filesystem::path folder = JUMPWISE_SOURCE_DIR "/../shared/data/formats";
};

TEST_F(FilesOfOtherPrograms, HaveTheirShapesAndSums) {
  std::ifstream list(folder / "expected.tsv");
  std::string file;
  std::string variable;
  std::string shape;
  std::getline(list, file);
  for (double sum = 0; list >> file >> variable >> shape >> sum;) {
    SCOPED_TRACE(fmt::format("{}:{}", file, variable));
    const Array array = read_array({folder / file, variable == "-" ? std::nullopt : std::optional(variable)});
    EXPECT_EQ(fmt::format("{}", fmt::join(array.shape, "x")), shape);
    EXPECT_NEAR(std::accumulate(array.values.begin(), array.values.end(), 0.0), sum, 1e-13 * sum);
  }
  EXPECT_TRUE(list.eof());
}

TEST_F(FilesOfOtherPrograms, HaveTheirValuesInOrder) {
  const auto values = [&](const char* file, const std::optional<std::string>& variable = {}) {
    return read_array({folder / file, variable}).values;
  };
  for (const char* file : {"float32.npy", "float64_fortran.npy", "float64_big_endian.npy"})
    EXPECT_EQ(values(file), tabulate(3, 4, [](int row, int column) { return 4 * row + column + 0.5; }));
  for (const char* file :
       {"testmatrix_6.1_SOL2.mat", "testmatrix_7.4_GLNX86.mat", "testsparse_7.4_GLNX86.mat"})
    EXPECT_THAT(values(file), ElementsAre(1, 2, 3, 4, 5, 2, 0, 0, 0, 0, 3, 0, 0, 0, 0)) << file;
  EXPECT_EQ(values("test3dmatrix_7.4_GLNX86.mat"),
            tabulate(6, 4, [](int i, int j) { return 1 + i / 3 + 2 * (i % 3) + 6 * j; }));
  EXPECT_EQ(values("test_le_hdf5.mat", "easy.d"),
            tabulate(5, 10, [](int i, int j) { return 1 + i + 5 * j; }));
  EXPECT_EQ(values("ibasn0g16.png"), values("basn0g16.png"));
  EXPECT_EQ(values("16bit.MM.cropped.tif"), values("16bit.deflate.tif"));
}

}  // namespace
}  // namespace jumpwise
