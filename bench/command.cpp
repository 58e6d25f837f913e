#include "command.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "cli/arguments.hpp"
#include "cli/watch.hpp"
#include "files/stdio_file.hpp"

namespace jumpwise::bench {
namespace {

double in_seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

}  // namespace

Words followed_by(Words words, std::string_view options) {
  std::istringstream text{std::string(options)};
  for (std::string word; text >> word;) words.push_back(word);
  return words;
}

Inputs inputs_of(const Words& arguments) {
  std::vector<const char*> argv = {"jumpwise", "sample"};
  for (const std::string& word : arguments) argv.push_back(word.c_str());
  return read_inputs(std::get<SampleRequest>(parse_arguments(static_cast<int>(argv.size()), argv.data())));
}

Usage run_program(Words words, const std::filesystem::path& folder) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const WallClock clock;
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);

  int status = 0;
  rusage used{};
  if (wait4(child, &status, 0, &used) != child || status != 0)
    throw std::runtime_error(fmt::format("this failed: {}", fmt::join(words, " ")));
  return {clock.seconds(), in_seconds(used.ru_utime) + in_seconds(used.ru_stime), used.ru_maxrss * 1024};
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path() / "jumpwise-XXXXXX");
  if (!mkdtemp(name.data())) throw std::system_error(last_error(), "cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace jumpwise::bench
