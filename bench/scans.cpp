// Writes the tables of docs/real-scans.md.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "command.hpp"
#include "estimates.hpp"
#include "files/array_file.hpp"
#include "files/statistics.hpp"
#include "image_scores.hpp"
#include "jumpwise/back_projection.hpp"
#include "page.hpp"
#include "report/text/numbers.hpp"

namespace jumpwise::bench {
namespace {

using Folder = std::filesystem::path;

constexpr std::string_view kDiscOptions =
    "--fan 410.66,553.74 --cell 0.2 --pixel 0.5932892 --shape 128x128 --min 0 --max 0.035 --support disc";
constexpr double kCut = 0.0175;
constexpr double kRoughTolerance = 0.1;

struct Level {
  int degrees;
  std::array<std::string_view, 2> discs;
};

constexpr auto kLevels =
    std::to_array<Level>({{90, {"01a", "01b"}}, {60, {"04a", "04b"}}, {30, {"07a", "07b"}}});

struct DiscScores {
  DiscScores(const Estimates& found, const Array& reference) {
    const auto labels = [&](const std::vector<double>& pixels) {
      const Signal image{
          .x = {}, .values = pixels, .columns = found.cm.model.shape.value_or(ImageSize()).columns};
      return above(enlarge(image, {reference.shape.at(0), reference.shape.at(1)}), kCut);
    };
    const Labels truth = above(reference.values, 0.5);
    const Labels mean = labels(found.cm.u.mean);
    map = matthews_correlation(labels(found.map.u), truth);
    cm = matthews_correlation(mean, truth);
    const Labels doubtful = disagreement(labels(found.cm.u_lo), labels(found.cm.u_hi));
    errors_in_doubt = share_among(doubtful, disagreement(mean, truth));
    area_in_doubt = share_among(doubtful, Labels(truth.size(), true));
  }

  double map = 0;
  double cm = 0;
  double errors_in_doubt = 0;
  double area_in_doubt = 0;
};

void write_discs(const Page& page, const Folder& data) {
  Table each{{"disc", "degrees", "MAP", "CM", "of the CM's errors, in doubt", "of all the area", "noise",
              "scale", "converged", kTimesHeading}};
  Table means{{"degrees", "MAP", "CM"}};
  for (const Level& level : kLevels) {
    std::vector<DiscScores> pair;
    for (const std::string_view disc : level.discs) {
      const std::string stem = data / "htc2022" / fmt::format("htc2022_{}_", disc);
      const Array reference = read_array({stem + "recon_fbp_seg.png", {}});
      const std::string scan = stem + "limited.mat:CtDataLimited.";
      const Inputs inputs =
          inputs_of(followed_by({scan + "sinogram", "--angles", scan + "parameters.angles"}, kDiscOptions));
      const Estimates found(inputs.data.signal, inputs.model(), kRoughTolerance);
      const DiscScores& scores = pair.emplace_back(found, reference);
      each.push_back(
          {std::string(disc), std::to_string(level.degrees), format_fixed(scores.map, 3),
           format_fixed(scores.cm, 3), format_percent(scores.errors_in_doubt),
           format_percent(scores.area_in_doubt), format_number(found.settled.model.noise.value_or(NAN), 2),
           format_number(found.settled.model.scale.value_or(NAN), 2), found.convergence(), found.times()});
      fmt::print(stderr, "{}\n", fmt::join(each.back(), "  "));
    }
    means.push_back({std::to_string(level.degrees), format_fixed(std::midpoint(pair[0].map, pair[1].map), 3),
                     format_fixed(std::midpoint(pair[0].cm, pair[1].cm), 3)});
  }
  page.set_table("disc-means", means);
  page.set_table("discs", each);
}

/// The cells that say how a run went.
std::vector<std::string> outcome(const Timed<Result>& cm) {
  return {cm.converged ? "yes" : "no", format_fixed(cm.cpu_seconds, 0), format_fixed(cm.seconds.total, 0)};
}

void write_tooth(const Page& page, const Folder& data) {
  const std::string group = (data / "tooth/tooth.h5").string() + ":/exchange/";
  const Words all_views = followed_by({group + "data", "--angles", group + "theta", "--flat",
                                       group + "data_white", "--dark", group + "data_dark"},
                                      "--bin 4");
  Table runs{{"views", "converged", "CPU s", "wall s", "the axis's column"}};
  struct Pair {
    std::vector<double> cm;
    Signal classical;
  };
  const auto reconstruct = [&](const Words& arguments, double tolerance) {
    const Inputs inputs = inputs_of(arguments);
    const Signal& sinogram = inputs.data.signal;
    Timed<Result> cm = timed_mean(sinogram, inputs.model(), tolerance);
    const Signal classical = filtered_back_projection(sinogram, cm.model).image;
    inputs.restate(cm);
    std::vector<std::string>& row = runs.emplace_back(outcome(cm));
    row.insert(row.begin(), std::to_string(sinogram.rows()));
    row.push_back(format_fixed(cm.model.scan.value_or(Scan()).centre.value_or(NAN), 1));
    return Pair{cm.u.mean, classical};
  };
  const Pair few = reconstruct(followed_by(all_views, "--views 20"), RunOptions().tolerance);
  const Pair all = reconstruct(all_views, 2 * kRoughTolerance);
  page.set_table("tooth-runs", runs);

  const auto distance = [&](const std::vector<double>& image, const std::vector<double>& reference) {
    const int side = all.classical.columns;
    const double share = rms_in_circle(differences(image, reference), side) / rms_in_circle(reference, side);
    return format_fixed(100 * share, 1) + "%";
  };
  const auto row = [&](const std::string& name, const std::vector<double>& image) {
    return std::vector{name, distance(image, all.classical.values), distance(image, all.cm)};
  };
  page.set_table("tooth", {{"from 20 views", "to the back-projection of all", "to the CM of all"},
                           row("the CM", few.cm),
                           row("filtered back-projection", few.classical.values)});
}

void write_barcode(const Page& page, const Folder& data) {
  constexpr int kWideBar = 10;  // In pixels: over one and a half modules.
  constexpr int kBorder = 2;
  constexpr int kBlankColumns = 12;  // On each side, and clear of the first bar's blur.
  const Inputs inputs = inputs_of(followed_by({data / "barcode/crop.png"}, "--blur 2.2"));
  const Signal& photo = inputs.data.signal;
  const Timed<Result> cm = timed_mean(photo, inputs.model(), RunOptions().tolerance);
  page.set_table("barcode-run", {{"converged", "CPU s", "wall s"}, outcome(cm)});

  const Signal mean{.x = {}, .values = cm.u.mean, .columns = photo.columns};
  const std::vector<BarEdge> edges = find_bar_edges(mean, kWideBar);
  Table table{{"", "edge width, pixels", "stray: border rows", "other rows", "border columns",
               "other blank columns"}};
  for (const auto& [name, image] : {std::pair{"the photo", photo}, {"the CM", mean}}) {
    const Signal turned = transposed(image);
    table.push_back(
        {name, format_fixed(median(edge_widths(image, edges)), 1), format_fixed(stray(image, 0, kBorder), 2),
         format_fixed(stray(image, kBorder, image.rows() / 2), 2), format_fixed(stray(turned, 0, kBorder), 2),
         format_fixed(stray(turned, kBorder, kBlankColumns), 2)});
  }
  page.set_table("barcode", table);
}

}  // namespace
}  // namespace jumpwise::bench

int main(int argc, char** argv) try {
  using namespace jumpwise::bench;
  const std::string_view part = argc > 3 ? argv[3] : "all";
  if (argc < 3 || argc > 4 || (part != "all" && part != "discs" && part != "tooth" && part != "barcode")) {
    fmt::print(stderr, "usage: jumpwise_scans PAGE DATA_FOLDER [all|discs|tooth|barcode]\n");
    return 2;
  }
  const Page page(argv[1]);
  if (part == "all" || part == "discs") write_discs(page, argv[2]);
  if (part == "all" || part == "tooth") write_tooth(page, argv[2]);
  if (part == "all" || part == "barcode") write_barcode(page, argv[2]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "jumpwise_scans: %s\n", error.what());
  return 1;
}
