// Problems with known posteriors. A case is a folder with `args`, the files that those name, and
// `reference.csv`.
#pragma once

#include <filesystem>
#include <istream>
#include <map>
#include <string>
#include <vector>

#include "jumpwise/result.hpp"
#include "jumpwise/signal.hpp"

namespace jumpwise::testing {

struct ReferenceCase {
  Signal signal;
  ModelOptions model;
  std::map<std::string, std::vector<double>> reference;  ///< Column by column.
};

/// Files are in `folder`. Throws std::runtime_error for an option that it does not know.
ModelOptions read_options(std::istream& words, const std::filesystem::path& folder = {});

ReferenceCase load_case(const std::filesystem::path& folder);

/// The folder of a case in tests/cases.
std::filesystem::path case_folder(const std::string& name);

struct Verdict {
  bool passed = false;
  std::string figures;
};

/// For both u and v: no mean is off by over 4.5 tolerances, the stated errors are honest, and the standard
/// deviations agree. The reference's own error is allowed for. A right sampler fails under 1 time in 1000.
Verdict compare(const Result& result, const ReferenceCase& known, double tolerance);

}  // namespace jumpwise::testing
