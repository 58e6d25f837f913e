#include "report/report.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace jumpwise {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A converged run on a noisy square wave between 0 and 10, with a band of ±1.
Result square_wave(int nodes, int plateau) {
  Result result;
  std::minstd_rand random(nodes);
  std::normal_distribution<double> noise;
  for (int i = 0; i < nodes; ++i) {
    const double level = 10 * ((i / plateau) % 2);
    if (i > 0 && i % plateau == 0) result.jumps.push_back({i - 0.5, 0.4, 2 * level - 10, 0.3, 0.9});
    result.x.push_back(i);
    result.u.mean.push_back(level);
    result.u_lo.push_back(level - 1);
    result.u_hi.push_back(level + 1);
    result.fit.data.push_back(level + noise(random));
  }
  result.u.sd.assign(nodes, 0.5);
  result.u.mcse.assign(nodes, 0.02);
  result.v = result.u;
  result.fit.x = result.x;
  result.fit.predicted = result.u.mean;
  result.fit.sd.assign(nodes, 1);
  result.converged = true;
  result.checks = {{200, 0.1, 1.1}, {500, 0.04, 1.01}};
  result.warmup = 100;
  return result;
}

ReportContext plain_context() { return {"wave.csv", "time", "volts", "jumpwise sample wave.csv", {}}; }

std::string page_of(const Result& result) { return make_report(result, plain_context()).html; }

std::vector<std::string> figure_names(const Report& report) {
  std::vector<std::string> names(report.figures.size());
  std::ranges::transform(report.figures, names.begin(), &Figure::name);
  return names;
}

Mode mode_like(const Result& result) { return {{result}, result.u.mean, {}}; }

/// Of priors called "a", "b" and so on.
Comparison comparison_of(int priors) {
  Comparison comparison;
  comparison.contenders.resize(priors);
  char letter = 'a';
  for (Contender& contender : comparison.contenders) {
    contender.label = contender.stem = std::string(1, letter++);
    contender.cm = square_wave(30, 10);
    contender.map = mode_like(contender.cm);
  }
  return comparison;
}

TEST(Report, ShowsEachFigureAndHandsItOut) {
  const Report report = make_report(square_wave(30, 10), plain_context());
  for (const Figure& figure : report.figures) {
    EXPECT_THAT(figure.svg, testing::StartsWith("<svg xmlns="));
    EXPECT_THAT(report.html, HasSubstr(figure.svg));
  }
  EXPECT_THAT(figure_names(report),
              testing::ElementsAre("estimate", "edge-field", "fit", "residuals", "mcse", "convergence"));
  EXPECT_THAT(report.html, HasSubstr("<strong>Converged."));
  EXPECT_THAT(report.html, Not(ContainsRegex("Not converged|<script|src=|href=|url\\(")));
}

TEST(Report, SaysWhyARunDidNotConvergeAndMarksEveryFigure) {
  Result result = square_wave(30, 10);
  result.converged = false;
  for (const auto& [stop, cause] :
       {std::pair{Stop::kTimeLimit, "its time limit"}, std::pair{Stop::kInterrupted, "was interrupted"},
        std::pair{Stop::kFixedWork, "fixed number of sweeps"},
        std::pair{Stop::kConverged, "closing check"}}) {
    result.stop = stop;
    const Report report = make_report(result, plain_context());
    EXPECT_THAT(report.html, HasSubstr(cause));
    EXPECT_THAT(report.html, HasSubstr("<title>Not converged"));
    EXPECT_THAT(report.html, Not(HasSubstr("Converged")));
    for (const Figure& figure : report.figures) EXPECT_THAT(figure.svg, HasSubstr("Not converged"));
  }
}

TEST(Report, UsersTextStaysText) {
  const std::string text = "<script>\x01\xff";
  Result result = square_wave(30, 10);
  result.warnings = {text};
  result.hardware = result.precision = result.run.device = text;
  const std::string html = make_report(result, {text, text, text, text, {}}).html;
  EXPECT_THAT(html, HasSubstr("<h1>&lt;script&gt;��</h1>"));
  EXPECT_THAT(html, Not(HasSubstr("<script")));
  EXPECT_EQ(html.find_first_of("\x01\xff"), std::string::npos);
}

TEST(Report, MeasuresTheEstimateAgainstTheTruth) {
  const Result result = square_wave(4, 2);
  ReportContext context = plain_context();
  context.truth = {0, 0, 10, 16};
  EXPECT_THAT(make_report(result, context).html,
              HasSubstr("rms error is <b>3</b>, and the band holds it at <b>75%</b>"));
}

TEST(Report, SaysWhichSettingsCameFromTheData) {
  Result result = square_wave(30, 10);
  result.model.noise = 2;
  result.model.scale = 3;
  result.scale_from_data = true;
  const std::string html = page_of(result);
  EXPECT_THAT(html, HasSubstr("Noise</th><td>2<"));
  EXPECT_THAT(html, HasSubstr("Scale</th><td><mark>from the data</mark> 3<"));
}

TEST(Report, ALongJumpTableLeadsWithTheLargestAndIsCapped) {
  Result result = square_wave(1000, 2);
  result.jumps[450].size = -77;
  const std::string html = page_of(result);
  EXPECT_LT(html.find("−77.0 ± 0.3"), html.find("<details>"));
  EXPECT_THAT(html, HasSubstr("largest of 499 jumps; <code>jumps.csv</code>"));
  EXPECT_THAT(html, Not(HasSubstr("<tr><th>300</th>")));
}

TEST(Report, LeavesOutWhatTheRunLacks) {
  Result result = square_wave(3, 10);
  result.checks.clear();
  const std::string html = page_of(result);
  EXPECT_THAT(html, HasSubstr("No jump was found"));
  EXPECT_THAT(html, HasSubstr("there is no history"));
}

TEST(Report, FollowsThePrior) {
  Result result = square_wave(30, 10);
  result.v = {};
  ReportContext context = plain_context();
  context.has_jumps = false;
  context.prior_options = {{"order", 1.5}};
  const std::string html = make_report(result, context).html;
  EXPECT_THAT(html, HasSubstr("--order</th><td>1.5<"));
  EXPECT_THAT(html, Not(ContainsRegex("Edge field|Jumps")));
}

TEST(Report, DrawsABoundUnlessItIsFarOff) {
  Result result = square_wave(30, 10);
  result.model.min = -1;
  result.model.max = 1000;
  const Report report = make_report(result, plain_context());
  EXPECT_THAT(report.figures[0].svg, testing::AllOf(HasSubstr("Lower bound"), Not(HasSubstr("Upper bound"))));
  EXPECT_THAT(report.html, HasSubstr("Upper bound</th><td>1000<"));
}

TEST(Report, KeepsAMatrixsDataOutOfTheEstimatesPlot) {
  ReportContext context = plain_context();
  context.data_resemble_signal = false;
  EXPECT_THAT(make_report(square_wave(30, 10), context).figures[0].svg, Not(ContainsRegex("Data|volts")));
}

TEST(Report, OfAModeSaysHowManyStartsAgree) {
  Mode mode = mode_like(square_wave(30, 10));
  mode.starts = 8;
  mode.agreeing_starts = 3;
  const Report report = make_report(mode, plain_context());
  EXPECT_THAT(figure_names(report), testing::ElementsAre("estimate", "fit", "residuals"));
  EXPECT_THAT(report.html, HasSubstr("3 of 8 starts"));
}

TEST(Report, OfAComparisonPutsEveryPanelOnTheSameAxes) {
  Comparison comparison = comparison_of(3);
  comparison.contenders[2].cm.u_hi[0] = 400;
  const Report report = make_report(comparison, plain_context());
  EXPECT_THAT(figure_names(report), testing::ElementsAre("overlay", "a", "b", "c", "priors"));
  for (const Figure& figure : report.figures)
    EXPECT_THAT(figure.svg, HasSubstr(">400</text>")) << figure.name;
}

TEST(Report, OfAComparisonMarksOnlyTheUnfinishedPrior) {
  Comparison comparison = comparison_of(2);
  comparison.contenders[1].map.reset();
  comparison.contenders[1].label = "<script>";
  const Report report = make_report(comparison, plain_context());
  EXPECT_THAT(report.html, testing::AllOf(HasSubstr("<title>Not converged"), Not(HasSubstr("<script"))));
  EXPECT_THAT(report.figures[1].svg, Not(HasSubstr("Not converged")));
  EXPECT_THAT(report.figures[2].svg, HasSubstr("Not converged"));
}

TEST(Report, SizeDoesNotGrowWithTheRecord) {
  EXPECT_LT(page_of(square_wave(1'000'000, 500)).size(), 700'000);
}

TEST(Report, NeverPrintsANumberThatIsNotFinite) {
  const auto not_finite = ContainsRegex("[^a-zA-Z](M|h)?-?(nan|inf)[^a-z]");
  EXPECT_THAT(page_of(Result{}), Not(not_finite));
  for (const double bad : {kNan, kInfinity, -kInfinity, 0.0, 1e308, 5e-324}) {
    for (const int spoilt : {1, 30}) {
      Result result = square_wave(30, 10);
      for (std::vector<double>* values :
           {&result.u.mean, &result.u.sd, &result.u.mcse, &result.u_lo, &result.u_hi, &result.v.mean,
            &result.fit.data, &result.fit.predicted, &result.fit.sd}) {
        std::fill_n(values->begin(), spoilt, bad);
      }
      result.worst_mcse = result.worst_rhat = result.acceptance = bad;
      result.model.noise = result.seconds.total = bad;
      result.checks[0] = {0, bad, bad};
      result.jumps[0] = {bad, bad, bad, bad, bad};
      ReportContext context = plain_context();
      context.truth = result.u.mean;
      EXPECT_THAT(make_report(result, context).html, Not(not_finite)) << bad << " at " << spoilt << " nodes";
    }
  }
}

/// Of one square wave on grids that double, with an edge at each of its jumps.
Study study_of(int first_nodes, int grids) {
  Study study;
  for (int nodes = first_nodes; std::ssize(study.grids) < grids; nodes *= 2) {
    StudiedGrid& grid = study.grids.emplace_back();
    grid.nodes = nodes;
    grid.estimate = square_wave(nodes, nodes / 16);
    for (double& x : grid.estimate.x) x /= nodes;
    if (nodes > first_nodes) grid.u_distance = grid.v_distance = {0.01, 0.02, 0.02, 0.5};
    grid.shapes.assign(15, {10, {0.5 / nodes, 0.1 / nodes}});
  }
  for (int edge = 1; edge < 16; ++edge)
    study.edges.push_back({edge / 16.0, (edge - 0.5) / 16, (edge + 0.5) / 16});
  study.settled = static_cast<const Solution&>(study.grids.front().estimate);
  return study;
}

TEST(StudyReport, StaysSmallOnFineGrids) {
  Study study = study_of(64, 11);
  for (StudiedGrid& grid : study.grids) {
    grid.estimate.u.mean = grid.estimate.v.mean = grid.estimate.fit.data;  // Noise fills every pixel column.
    grid.estimate.fit.x = grid.estimate.x;
  }
  const Report report = make_report(study, plain_context());
  EXPECT_THAT(figure_names(report), testing::ElementsAre("estimates", "edge-field", "distances", "edges",
                                                         "edge-widths", "time", "memory"));
  EXPECT_THAT(report.html, HasSubstr("65,536 nodes"));
  EXPECT_THAT(report.html, HasSubstr("the 6 largest of 15 edges"));
  EXPECT_THAT(report.html, Not(ContainsRegex("[ ,M]-?nan")));
  EXPECT_LT(report.html.size(), 3'000'000);
}

TEST(StudyReport, OfOneGridWithoutEdgesSaysWhatIsMissing) {
  Study study = study_of(64, 1);
  study.edges.clear();
  study.left_out = {128};
  study.under_way = true;
  const Report report = make_report(study, plain_context());
  EXPECT_THAT(figure_names(report), testing::ElementsAre("estimates", "edge-field", "time", "memory"));
  EXPECT_THAT(report.html, HasSubstr("still running"));
  EXPECT_THAT(report.html, HasSubstr("--edges"));
}

}  // namespace
}  // namespace jumpwise
