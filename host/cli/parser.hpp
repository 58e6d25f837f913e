#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/option_values.hpp"

namespace CLI {
class App;
}  // namespace CLI

// CLI11, with this program's values and messages. Only parser.cpp includes it, as it is slow to compile.
namespace jumpwise {

/// Declares the options of one command. They are handled in the order in which they were added.
class Command {
 public:
  using Handler = std::function<void(const std::string&)>;

  explicit Command(CLI::App& command) : command_(&command) {}

  /// The help lists the options that follow under this heading.
  void start_group(std::string heading) { heading_ = std::move(heading); }

  /// A name without dashes is a required argument. The last of repeated values wins, so that a script can
  /// append overrides. An InputError from `handle` is passed on with the name before it.
  void add_handler(const std::string& name, const std::string& placeholder, const Handler& handle,
                   const std::string& help);

  template <typename T>
  void add(const std::string& name, const std::string& placeholder, T& value, const std::string& help) {
    add_handler(name, placeholder, [&value](const std::string& text) { parse_value(text, value); }, help);
  }

  template <typename Enum>
  void add_choice(const std::string& name, Enum& value, const std::string& help) {
    add(name, choices<Enum>(), value, fmt::format("{} [{}]", help, name_of(value)));
  }

  void add_flag(const std::string& name, bool& value, const std::string& help);
  void add_flag(const std::string& name, std::optional<bool>& value, const std::string& help);

  /// Runs when all the options have been handled, if this is the command given.
  void on_parsed(std::function<void()> finish);

  /// False too for an option that the command does not have.
  bool given(const std::string& name) const;

  /// Throws InputError if one of these options was given, unless `applies`. They apply only to `what`.
  void require_for(const std::vector<std::string>& names, bool applies, std::string_view what) const;

  /// Throws InputError if more than one of these options was given.
  void require_at_most_one(const std::vector<std::string>& names) const;

 private:
  CLI::App* command_;
  std::string heading_;
};

class Parser {
 public:
  Parser(const std::string& summary, const std::string& footer);
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser();

  Command add_command(const std::string& name, const std::string& summary, const std::string& footer);

  /// The help or the version, if that is what was asked for. Throws InputError.
  std::optional<std::string> parse(int argc, const char* const* argv);

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace jumpwise
