#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "files/array_file.hpp"
#include "files/npy_bytes.hpp"
#include "files/scratch_folder.hpp"

namespace jumpwise {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using Rows = std::vector<std::vector<double>>;

Rows dense(const Matrix& matrix) {
  Rows rows(matrix.rows, std::vector<double>(matrix.columns));
  for (const auto& [row, column, value] : matrix.entries) {
    EXPECT_NE(value, 0);
    rows.at(row).at(column) += value;
  }
  return rows;
}

// The file has no extension, so only its content can tell the format.
Rows matrix_of(const std::string& content) {
  put_file("f", content);
  return dense(read_matrix({"f", {}}));
}

std::vector<double> vector_of(const std::string& content, const std::optional<std::string>& column = {}) {
  put_file("f", content);
  return read_vector({"f", column}, "--psf");
}

auto refuses(const std::string& part) {
  return testing::ThrowsMessage<InputError>(AllOf(testing::StartsWith("f"), HasSubstr(part)));
}

void expect_refused(std::initializer_list<std::pair<std::string, std::string>> cases) {
  for (const auto& one : cases) EXPECT_THAT([&] { matrix_of(one.first); }, refuses(one.second)) << one.first;
}

std::string market(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

class Arrays : public testing::Test {
  ScratchFolder folder_;
};

TEST_F(Arrays, TextAsToolsSaveIt) {
  for (const char* text : {
           "1,0,0.5\n-2,3,0\n",
           "# from savetxt\n1.0e+00 0.0e+00 5.0e-01\n-2.0e+00 3.0e+00 0.0e+00\n",
           "   1.0000000e+00   0.0000000e+00   5.0000000e-01\r\n  -2.0000000e+00   3.0000000e+00   0\r\n",
           "1\t0\t0.5\t\n-2\t3\t0\t\n",
           "\uFEFF1;0;0,5\n\n-2;3;0\n;;\n",
           ",1,0,0.5\n,-2,3,0\n",
           "a,b,c\n1,0,0.5\n-2,3,0\n",
           ",0,1,2\n0,1,0,0.5\n1,-2,3,0\n",
           ",a,b,c\n-,V,V,V\n0,1,0,0.5\n1,-2,3,0\n",
           ",a,b,c\ntop,1,0,0.5\nbottom,-2,3,0\n",
           "\"V1\" \"V2\" \"V3\"\n\"1\" 1 0 0.5\n\"2\" -2 3 0\n",
       }) {
    EXPECT_EQ(matrix_of(text), (Rows{{1, 0, 0.5}, {-2, 3, 0}})) << text;
  }
}

TEST_F(Arrays, PlainNumbersLoseNoRowOrColumn) {
  EXPECT_EQ(matrix_of("0,1,2\n1,0.5,4\n2,0,0\n"), (Rows{{0, 1, 2}, {1, 0.5, 4}, {2, 0, 0}}));
  EXPECT_EQ(matrix_of("1,0\n1,1\n0,100\n"), (Rows{{1, 0}, {1, 1}, {0, 100}}));
  EXPECT_EQ(matrix_of("0 0\n0 0\n"), (Rows{{0, 0}, {0, 0}}));
  EXPECT_EQ(matrix_of("1,2,3"), (Rows{{1, 2, 3}}));
  EXPECT_EQ(matrix_of("1\n2\n"), (Rows{{1}, {2}}));
  EXPECT_EQ(matrix_of("7"), (Rows{{7}}));
}

TEST_F(Arrays, DamagedTextNamesThePlace) {
  expect_refused({{"", "is empty"},
                  {"1,2,3\n4,NaN,6\n", "line 2: column 2 is empty or NaN"},
                  {"1,,3\n4,,6\n", "line 1: column 2 is empty"},
                  {"1\n\n2\n", "line 2: column 1 is empty"},
                  {"1,2,3\n4,5,inf\n", "line 2: in column 3, 'inf' is not a finite number"},
                  {"a,b,\n1,2,0\n4,5,1\n", "every column but column 3"},
                  {",400,500\n0,1,2\n", "if this line is a header"},
                  {"1,2,3\n4,5\n", "line 2: this row has 2 cells"},
                  {"l,2,3\n4,5,6\n", "may be a header or a row"}});
}

TEST_F(Arrays, VectorsFromText) {
  for (const char* text : {"1\n0\n2.5\n", "psf\n1\n0\n2.5\n", "1,0,2.5", "1 0 2.5\n", "-1,1\n0,0\n1,2.5\n",
                           "x,value\n3,1\n2,0\n1,2.5\n", ",0\n0,1\n1,0\n2,2.5\n", ",0,1,2\n0,1,0,2.5\n"}) {
    EXPECT_THAT(vector_of(text), ElementsAre(1, 0, 2.5)) << text;
  }
  EXPECT_THAT(vector_of("0.5,0.25\n"), ElementsAre(0.5, 0.25));
  EXPECT_THAT(vector_of("x,value\n0.5,0.25\n"), ElementsAre(0.25));
  EXPECT_THAT(vector_of("1,,3\n"), ElementsAre(1, IsNan(), 3));
  EXPECT_THAT(vector_of("t,y,sd\n0,5,1\n1,,\n2,4,3\n", "sd"), ElementsAre(1, IsNan(), 3));
  EXPECT_THAT([] { vector_of("t,y,sd\n0,5,1\n1,4,3\n"); }, refuses("--psf FILE:NAME"));
  EXPECT_THAT([] { vector_of("0,25\n0,5\n0,25\n"); }, refuses("decimal commas"));
}

TEST_F(Arrays, VectorsFromOtherFormats) {
  for (const char* shape : {"3,", "1, 3", "3, 1"}) {
    EXPECT_THAT(vector_of(npy("<f8", shape, bytes_of<double>({0, NAN, 2}))), ElementsAre(0, IsNan(), 2));
  }
  EXPECT_THAT(vector_of(market("coordinate real general\n1 3 2\n1 2 1\n1 2 4\n")), ElementsAre(0, 5, 0));
  EXPECT_THAT([] { vector_of(npy("|u1", "2, 2", "abcd")); }, refuses("2 x 2, but --psf takes one row"));
  EXPECT_THAT([] { vector_of(npy("|u1", "2,", "ab"), "sd"); }, refuses("leave out ':sd'"));
  EXPECT_THAT([] { vector_of(npy("<f4", "2,", bytes_of<float>({1, INFINITY}))); }, refuses("in row 2"));
  EXPECT_THAT([] { vector_of(market("coordinate real general\n2000000000 1 0\n")); }, refuses("at most"));
}

template <typename Number>
void expect_every_layout(char kind) {
  const auto last = std::numeric_limits<Number>::is_signed ? std::numeric_limits<Number>::lowest()
                                                           : std::numeric_limits<Number>::max();
  const Rows expected = {{1, 0, 3}, {4, 5, static_cast<double>(last)}};
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const std::string type =
        fmt::format("{}{}{}", order == std::endian::big ? '>' : '<', kind, sizeof(Number));
    EXPECT_EQ(matrix_of(npy(type, "2, 3", bytes_of<Number>({1, 0, 3, 4, 5, last}, order))), expected) << type;
    EXPECT_EQ(matrix_of(npy(type, "2, 3", bytes_of<Number>({1, 4, 0, 5, 3, last}, order), true)), expected)
        << type;
  }
}

TEST_F(Arrays, NpyOfEveryTypeAndOrder) {
  expect_every_layout<float>('f');
  expect_every_layout<double>('f');
  expect_every_layout<std::int8_t>('i');
  expect_every_layout<std::int16_t>('i');
  expect_every_layout<std::int32_t>('i');
  expect_every_layout<std::int64_t>('i');
  expect_every_layout<std::uint8_t>('u');
  expect_every_layout<std::uint16_t>('u');
  expect_every_layout<std::uint32_t>('u');
  expect_every_layout<std::uint64_t>('u');
  EXPECT_EQ(matrix_of(npy("|b1", "2,", "\1\0"s)), (Rows{{1}, {0}}));
  EXPECT_THAT(vector_of(npy("<f2", "4,", bytes_of<std::uint16_t>({0x3e00, 0xfbff, 1, 0x7e00}))),
              ElementsAre(1.5, -65504, 0x1p-24, IsNan()));
}

TEST_F(Arrays, NpyHeadersOfOtherWriters) {
  const std::string dictionary = R"({"shape":(1L,2L),"fortran_order":False,"descr":"|i1"})";
  const std::string length = bytes_of<std::uint32_t>({static_cast<std::uint32_t>(dictionary.size())});
  EXPECT_EQ(matrix_of("\x93NUMPY\3\0"s + length + dictionary + "\1\2"), (Rows{{1, 2}}));
}

TEST_F(Arrays, FilesLongerThanTheBuffer) {
  std::vector<double> values(30'001);
  std::iota(values.begin(), values.end(), 0.5);
  std::string lines;
  for (const double value : values) lines += fmt::format("{}\r\n", value);
  EXPECT_EQ(vector_of(npy("<f8", "30001,", bytes_of(values))), values);
  EXPECT_EQ(vector_of(market("array real general\n%" + std::string(200'000, '-') + "\n30001 1\n" + lines)),
            values);
  EXPECT_EQ(vector_of(lines), values);
}

TEST_F(Arrays, BadNpyNamesTheCause) {
  expect_refused(
      {{npy("<c16", "1,", ""), "complex"},
       {npy("|O", "1,", ""), "Python objects"},
       {npy("<U3", "1,", ""), "type '<U3'"},
       {npy_start("{'descr': [('x', '<f8')], 'fortran_order': False, 'shape': (1,)}"), "named fields"},
       {npy("|u1", "1, 1, 2", "ab"), "3-D"},
       {npy("|u1", "0, 2", ""), "is empty"},
       {npy("|u1", "-1, 2", ""), "'-1' cannot be"},
       {npy("|u1", "2, 2", "abc"), "3 of its 4 values"},
       {npy("|u1", "2,", "abc"), "goes on after"},
       {npy("<f8", "1, 2", bytes_of<double>({1, NAN})), "NaN in row 1, column 2"},
       {"PK\3\4", ".npz"},
       {"\x1f\x8b", "gunzip"}});
}

TEST_F(Arrays, HugeClaimsAreRefused) {
  expect_refused({{npy("<f8", "20000, 20000", ""), "too large"},
                  {npy("<f8", "4294967296, 4294967296", ""), "too large"},
                  {npy("<f8", "10000, 20000", ""), "cut short"},
                  {"\x93NUMPY\2\0\xff\xff\xff\xff"s, "claims 4294967295 bytes"},
                  {market("array real general\n20000 20000\n"), "too large"},
                  {market("coordinate real general\n3000000000 1 1\n"), "too large"},
                  {market("coordinate real general\n9 9 200000001\n"), "too large"},
                  {market("coordinate real general\n9 9 200000000\n"), "ends after 0"}});
  put_file("f", market("coordinate real general\n2000000000 2000000000 1\n2000000000 1 2\n"));
  EXPECT_EQ(read_matrix({"f", {}}).entries.at(0).row, 1'999'999'999);
}

TEST_F(Arrays, MatrixMarketOfEveryKind) {
  const Rows general = {{1, 0, 3}, {0, -2, 0}};
  EXPECT_EQ(matrix_of(market("coordinate real general\n%\n2 3 5\n1 3 1\n2 2 -2e0\n1 1 1\n1 3 2\n2 1 0")),
            general);
  EXPECT_EQ(
      matrix_of("\uFEFF%%matrixmarket MATRIX Array Integer General\r\n\r\n 2\t3 \r\n1\n0\n0\n-2\n+3\n0\n\n"),
      general);
  const Rows symmetric = {{1, 1}, {1, 0}};
  EXPECT_EQ(matrix_of(market("coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n")), symmetric);
  EXPECT_EQ(matrix_of(market("coordinate real symmetric\n2 2 2\n1 1 1\n1 2 1\n")), symmetric);
  EXPECT_EQ(matrix_of(market("array real symmetric\n2 2\n1\n1\n0\n")), symmetric);
  const Rows skew = {{0, -1, -2}, {1, 0, -3}, {2, 3, 0}};
  EXPECT_EQ(matrix_of(market("coordinate integer skew-symmetric\n3 3 3\n2 1 1\n3 1 2\n3 2 3\n")), skew);
  EXPECT_EQ(matrix_of(market("array real skew-symmetric\n3 3\n1\n2\n3\n")), skew);
}

TEST_F(Arrays, BadMatrixMarketNamesTheLine) {
  const std::string start = market("coordinate real general\n2 3 1\n");
  expect_refused({{start + "3 1 1\n", "line 3: row '3' must be a whole number from 1 to 2"},
                  {start + "1 0 1\n", "line 3: column '0'"},
                  {start + "1 1\n", "line 3: expected 'ROW COLUMN VALUE'"},
                  {start + "1 1 1,5\n", "line 3: '1,5' is not a number"},
                  {start + "1 2 inf\n", "infinite value in row 1, column 2"},
                  {start + "1 1 1\n2 2 1\n", "line 4: this is one entry more"},
                  {start, "line 2: the file ends after 0 of the 1"},
                  {"% title\n" + start + "1 1 1\n", "line 1: a Matrix Market file must start"},
                  {market("coordinate complex general\n"), "line 1: the matrix is complex"},
                  {market("array pattern general\n"), "line 1: 'pattern' must be"},
                  {market("array real symmetric\n2 3\n"), "line 2: a matrix of 2 x 3 is not square"},
                  {market("coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1\n"), "line 4: entries lie on both"},
                  {market("coordinate real skew-symmetric\n2 2 1\n1 1 1\n"), "line 3: the diagonal"}});
}

TEST_F(Arrays, EveryTruncationIsRefused) {
  for (const std::string& whole : {npy("<f4", "1, 2", bytes_of<float>({1, 2})),
                                   market("coordinate real general\n2 2 2\n1 1 1\n2 2 1")}) {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_THAT([&] { matrix_of(whole.substr(0, size)); }, refuses("")) << size;
    }
  }
}

}  // namespace
}  // namespace jumpwise
