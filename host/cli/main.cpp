#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace jumpwise {
namespace {

ExitStatus run_command(const PrintRequest& request) {
  std::fputs(request.text.c_str(), stdout);
  return ExitStatus::kDone;
}

ExitStatus fail(ExitStatus status, const std::string& message) {
  print_line(stderr, "jumpwise: error: " + message);
  return status;
}

ExitStatus run(int argc, const char* const* argv) {
  try {
    const ExitStatus status =
        std::visit([](const auto& request) { return run_command(request); }, parse_arguments(argc, argv));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw MachineError("cannot write to standard output");
    return status;
  } catch (const InputError& error) {
    return fail(ExitStatus::kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::kMachineFailed,
                "out of memory; try fewer --chains or --nodes, a smaller --shape, or a shorter --range");
  } catch (const std::exception& error) {
    return fail(ExitStatus::kMachineFailed, error.what());
  }
}

}  // namespace
}  // namespace jumpwise

int main(int argc, char** argv) {
  // A limit on file size then fails the write, which cleans up after itself, instead of killing the process.
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(jumpwise::run(argc, argv));
}
