#include <gmock/gmock.h>

#include <cmath>

#include "files/csv_table.hpp"
#include "files/scratch_folder.hpp"
#include "files/source.hpp"
#include "files/statistics.hpp"
#include "files/table_signal.hpp"
#include "files/truth.hpp"

namespace jumpwise {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

TableSignal read(std::string_view text, const std::optional<std::string>& column = {}) {
  return choose_signal(parse_csv_table(text, "f.csv"), column, "--column NAME");
}

auto refuses(const std::string& part) { return testing::ThrowsMessage<InputError>(HasSubstr(part)); }

TEST(Reading, TwoColumnsAsPeopleSaveThem) {
  for (const char* text : {
           "t,y\n1,0.5\n2,-1.25\n4,3\n",
           "1,0.5\n2,-1.25\n4,3",
           "\uFEFF1,0.5\r\n2,-1.25\r\n4,3\r\n",
           "t,y\r1,0.5\r2,-1.25\r4,3\r",
           "\"t\",\"y, in\nvolts\"\n\"1\",\"0.5\"\n\"2\",\"-1.25\"\n\"4\",\"3\"\n",
           "t, y\n1, +5e-1\n2, \u22121.25\n4, 3.\n",
           "t;y\n1;0,5\n2;-1,25\n4;3\n",
           "t,y\n1,\"0,5\"\n2,\"-1,25\"\n4,3\n",
           "1\t0,5\n2\t-1,25\n4\t3\n",
           "time (s)  level\n  1   0.5\n  2  -1.25 \n  4   3\n",
           "sep=;\nt;y\n1;0.5\n2;-1.25\n4;3\n",
           "# it's \"raw\n1,0.5\n% paused\n2,-1.25\n4,3\n",
           "Run 7, Monday\n\nt,y\n1,0.5\n2,-1.25\n4,3\n",
           "Run 7\n1,0.5\n2,-1.25\n4,3\n",
           "Gain,2.5\nOperator,Ann\n\nt,y\n(s),(V)\n1,0.5\n2,-1.25\n4,3\n",
           "t,y,\n1,0.5,\n\n2,-1.25,\n,,\n4,3,\n,,\n\n",
           "t,y,note\n1,0.5,ok\n2,-1.25,\n4,3,odd\n",
           ",t,y\n0,1,0.5\n1,2,-1.25\n2,4,3\n",
           ",0,1\n0,1,0.5\n1,2,-1.25\n2,4,3\n",
           "t,400-500\n1,0.5\n2,-1.25\n4,3\n",
           "2theta,400\n1,0.5\n2,-1.25\n4,3\n",
       }) {
    SCOPED_TRACE(text);
    const Signal signal = read(text).signal;
    EXPECT_THAT(signal.x, ElementsAre(1, 2, 4));
    EXPECT_THAT(signal.values, ElementsAre(0.5, -1.25, 3));
  }
}

TEST(Reading, AMissingSampleKeepsItsPlaceInOneColumn) {
  for (const char* text : {
           "1.5\n\n3\n",
           "Channel 1\n1.5\n  \n3\n\n\n",
           "y\n1.5\n\"\"\n3\n",
           "y\r\r\n1.5\r\r\nNaN\r\r\n3\r\r\n",
           "=1+1\n1.5\n#N/A\n3\n",
           "A title\n\nLevel, mV\n1.5\nna\n3\n",
           "sep=;\n1,5\n\n3\n",
           "y,\n1.5,\n,\n3,\n",
       }) {
    SCOPED_TRACE(text);
    const Signal signal = read(text).signal;
    EXPECT_THAT(signal.x, ElementsAre(0, 1, 2));
    EXPECT_THAT(signal.values, ElementsAre(1.5, IsNan(), 3));
  }
}

TEST(Reading, SamplesMayBeMissingAtTheEnds) {
  for (const char* text : {"NaN\n2\nNaN\n", "y\n\"\"\n2\n\"\"\n", "x,y\n0,\n1,2\n2,\n", "0,\n1,2\n2,NA\n"}) {
    EXPECT_THAT(read(text).signal.values, ElementsAre(IsNan(), 2, IsNan())) << text;
  }
}

TEST(Reading, XMayFallAndTie) { EXPECT_THAT(read("x,y\n3,1\n3,2\n1,3\n").signal.x, ElementsAre(3, 3, 1)); }

TEST(Reading, WholeNumbersThatCountUpAreTwoColumns) {
  EXPECT_THAT(read("4,45\n5,46\n6,200\n").signal.values, ElementsAre(45, 46, 200));
}

TEST(Reading, WholeNumbersThatWanderUnderOneNameHaveDecimalCommas) {
  EXPECT_THAT(read("Wert\n4,5\n\n2\n6,25\n").signal.values, ElementsAre(4.5, IsNan(), 2, 6.25));
}

TEST(Reading, OneClearDecimalCommaSettlesTheRest) {
  EXPECT_THAT(read("x;y\n0,5;1,234\n1;2,000\n").signal.values, ElementsAre(1.234, 2));
}

TEST(Reading, FaultsNameTheirLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "f.csv is empty"},
      {"x,y\n", "f.csv holds no rows of numbers"},
      {"x,y\n0,\n1,\n", "no numbers in column 'y'"},
      {"x,y\n0,1\n1,inf\n", "f.csv, line 3: 'inf' is infinite"},
      {"x,y\n0,1\n1,1e999\n", "line 3: '1e999' is not a number"},
      {"# c\r\nx,y\r\n\r\n0,1\r\n1,oops\r\n", "line 5: 'oops' is not a number"},
      {"x,y\nabout 0,1\n1,2\n2,3\n", "line 2: 'about 0'"},
      {"0,oops\n1,2.5\n2,3\n", "line 1: 'oops'"},
      {"y\n#DIV/0!\n2\n3\n", "line 2: '#DIV/0!'"},
      {"y\nabout 1\n2\n3\n", "line 2: 'about 1'"},
      {"y\n?\n2\n3\n", "line 2: '?'"},
      {"(1.5)\n2\n3\n", "line 1: '(1.5)'"},
      {"x,y\n0,1 mV\n1,2 mV\n", "line 2: '1 mV'"},
      {"y\n\n2\n3\n", "line 2: this blank line may be a missing first sample"},
      {"x,y\n0,1\n1\n2,3\n", "line 3: this row has 1 cell, but line 2 has 2"},
      {"x,y\n0,1\n1,2,3\n", "line 3: this row has 3 cells"},
      {"x,y\n0,1,5\n1,2,5\n", "line 2: this row has 3 cells, but line 1 has 2"},
      {"x,y\n0,1\n1,\"2\n2,3\n", "line 3: a quote opens and never closes"},
      {"x,y\n0,1\n2,1\n1,1\n", "line 4: x, in column 'x', turns back from 2 to 1"},
      {"x,y\n5,1\n5,2\n", "has not changed"},
      {"x,y\n0,1\n,2\n2,3\n", "line 3: x is missing"},
      {"day,y\n2024-01-01,1\n2024-01-02,2\n", "line 2: x, in column 'day', holds text, such as dates"},
      {"x;y\n0;999\n1;1,234\n", "line 3: '1,234' may have a decimal comma or a thousands separator"},
      {"x;y\n0;9,5\n1;1.234\n", "line 3: '1.234' has a point"},
      {"0,11\n0,19\n1,05\n", "may be two columns, or one with decimal commas"},
      {"Run 7\n1,45\n2,46\n2,47\n", "may be two columns, or one with decimal commas"},
      {"1.5,2,3,4,5\n", "transpose it"},
      {"t,a,b\n0,1,2\n1,3,4\n", "3 columns: 't', 'a', 'b'; choose one with --column NAME"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT([&text = text] { read(text); }, refuses(message)) << text;
  }
}

TEST(Reading, NamesComeFromTheHeader) {
  for (const char* text : {"t,y\n0,1.5\n1,2\n", "# t y\n0 1.5\n1 2\n", "Title\nt,y\n[s],[V]\n0,1.5\n1,2\n"}) {
    EXPECT_EQ(read(text).x_name, "t") << text;
    EXPECT_EQ(read(text).value_name, "y") << text;
  }
}

TEST(Reading, AColumnIsChosenByNameOrPosition) {
  const char* const text = "t,a,b\n5,oops,2\n7,3,4\n";
  for (const char* column : {"b", "B", "3"}) {
    EXPECT_THAT(read(text, column).signal.x, ElementsAre(5, 7));
    EXPECT_THAT(read(text, column).signal.values, ElementsAre(2, 4));
  }
  EXPECT_THAT([&] { read(text, "c"); }, refuses("no column 'c'; it has 't', 'a', 'b'"));
  EXPECT_THAT([] { read("t,a,a\n0,1,2\n", "a"); }, refuses("2 columns named 'a'"));
}

TEST(Reading, AFirstColumnThatIsNoXIsPassedOverWithAWarning) {
  const TableSignal data = read("a,b\n1,5\n3,6\n,\n2,7\n", "b");
  EXPECT_THAT(data.signal.x, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(data.signal.values, ElementsAre(5, 6, IsNan(), 7));
  EXPECT_THAT(data.warnings, ElementsAre(HasSubstr("Blank rows, from line 4"),
                                         HasSubstr("turns back from 3 to 2 (line 5)")));
  EXPECT_THAT(read("name,b\nfirst,\nsecond,6\n", "b").signal.values, ElementsAre(IsNan(), 6));
}

TEST(Reading, PaddingCannotFillMemory) {
  const std::string wide_row = "1.5" + std::string(100'000, ',') + '\n';
  EXPECT_THAT([&] { read(wide_row + std::string(100'000, '\n') + wide_row); },
              refuses("this row has 0 cells"));
}

TEST(Reading, ARangeIncludesItsEnds) {
  const Signal signal{{4, 3, 2, 1}, {40, 30, 20, 10}};
  EXPECT_THAT(crop(signal, {2, 3}).values, ElementsAre(30, 20));
  EXPECT_THAT([&] { crop(signal, {5, 6}); }, refuses("--range"));
}

TEST(Reading, ARangeCutsTheNoiseLevelsTooOrOnlyMasks) {
  const Signal signal{{1, 2, 3}, {10, 20, 30}, {0.1, 0.2, 0.3}};
  EXPECT_THAT(crop(signal, {2, 9}).noise, ElementsAre(0.2, 0.3));
  EXPECT_THAT(mask(signal, {2, 9}).values, ElementsAre(IsNan(), 20, 30));
  EXPECT_THAT([&] { mask(signal, {5, 6}); }, refuses("--range"));
}

TEST(Source, AColonSplitsOnlyAfterAFile) {
  const ScratchFolder scratch;
  put_file("12:30.csv", "");
  EXPECT_EQ(parse_source("12:30.csv").column, std::nullopt);
  EXPECT_EQ(parse_source("12:30.csv:Unnamed: 0").column, "Unnamed: 0");
  EXPECT_EQ(parse_source("-:y").file, "-");
}

TEST(Source, WhatIsNoTextIsNamed) {
  const ScratchFolder scratch;
  put_file("utf16.csv", "\xff\xfex\0\n\0"s);
  EXPECT_THAT([] { read_table({"utf16.csv", {}}); }, refuses("UTF-16"));
  EXPECT_THAT([] { read_table({".", {}}); }, refuses("is a folder"));
  EXPECT_THAT([] { read_table({"absent.csv", {}}); }, refuses("cannot open absent.csv"));
}

TEST(Source, FarTooManyRowsAreRefusedUnparsed) {
  const ScratchFolder scratch;
  std::string text = "value\r\n";
  for (int row = 0; row < 3000; ++row) text += "1.5\r\n# note\r\n";
  put_file("long.csv", text);
  EXPECT_THAT([] { read_table({"long.csv", {}}, RowLimit{1500, "cut it"}); },
              refuses("more than the limit of 1500 samples; cut it"));
  EXPECT_EQ(read_table({"long.csv", {}}, RowLimit{3000, ""}).rows.size(), 3000);
}

TEST(Truth, IsInterpolatedOrTakenNodeByNode) {
  const Signal data{{0, 1, 2}, {0, 0, 0}};
  EXPECT_THAT(Truth(read("x,u\n2,30\n0,10\n"), data, 3).at({0, 0.5, 2.5}), ElementsAre(10, 15, 30));
  EXPECT_THAT(Truth(read("7\n8\n"), data, 2).at({0, 1.5}), ElementsAre(7, 8));
  EXPECT_THAT([&] { return Truth(read("7\n8\n"), data, 3); }, refuses("2 values for 3 nodes"));
  EXPECT_THAT([&] { return Truth(read("7\nNaN\n8\n"), data, 3); }, refuses("1 missing value"));
  EXPECT_THAT([&] { return Truth(read("x,u\n0,1\n0.5,1\n"), data, 3); }, refuses("covers x from 0 to 0.5"));
}

TEST(Truth, ScoresTheMeanAndTheBand) {
  Result result;
  result.u.mean = {1, 7};
  result.u_lo = {-1, 6};
  result.u_hi = {2, 8};
  const TruthScore score = score_against(std::vector<double>{0, 0}, result);
  EXPECT_DOUBLE_EQ(score.rms_error, 5);
  EXPECT_EQ(score.coverage, 0.5);
}

}  // namespace
}  // namespace jumpwise
