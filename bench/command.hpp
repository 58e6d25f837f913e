// Benchmarks that are stated as command lines, so that a reader can repeat them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/inputs.hpp"

namespace jumpwise::bench {

using Words = std::vector<std::string>;

/// `words`, and then those of `options`, which spaces separate.
Words followed_by(Words words, std::string_view options);

/// What `jumpwise sample` would read with these arguments. Throws InputError.
Inputs inputs_of(const Words& arguments);

/// What a whole process took.
struct Usage {
  double seconds = 0;
  double cpu_seconds = 0;
  std::int64_t peak_bytes = 0;
};

/// Runs a program in a folder, and drops its standard output. Throws std::runtime_error unless it exits with
/// 0.
Usage run_program(Words words, const std::filesystem::path& folder);

/// An empty folder, which goes with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace jumpwise::bench
