#include "cli/parser.hpp"

#include <CLI/CLI.hpp>

#include "jumpwise/sample.hpp"

namespace jumpwise {
namespace {

/// CLI11's message, except where it lists arguments backwards or says "1 required S missing".
std::string explain(const CLI::ParseError& error, const CLI::App& app) {
  std::string message = error.what();
  std::vector<std::string> extras = app.remaining(true);
  std::erase(extras, "--");
  if (!extras.empty()) return cite(extras.front()) + " was not expected";
  if (dynamic_cast<const CLI::ArgumentMismatch*>(&error))
    return message.substr(0, message.find(':')) + " needs a value";
  return message;
}

}  // namespace

void Command::add_handler(const std::string& name, const std::string& placeholder, const Handler& handle,
                          const std::string& help) {
  const auto callback = [name, handle](const CLI::results_t& texts) {
    try {
      if (texts.back().starts_with("--")) throw InputError("a value is missing before " + cite(texts.back()));
      handle(texts.back());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.what()));
    }
    return true;
  };
  command_->add_option(name, callback, help)
      ->type_name(placeholder)
      ->group(heading_)
      ->take_last()
      ->required(!name.starts_with('-'));
}

void Command::add_flag(const std::string& name, bool& value, const std::string& help) {
  command_->add_flag(name, value, help)->group(heading_);
}

void Command::add_flag(const std::string& name, std::optional<bool>& value, const std::string& help) {
  command_->add_flag_callback(name, [&value] { value = true; }, help)->group(heading_);
}

void Command::on_parsed(std::function<void()> finish) { command_->final_callback(std::move(finish)); }

bool Command::given(const std::string& name) const {
  const CLI::Option* option = command_->get_option_no_throw(name);
  return option != nullptr && option->count() > 0;
}

void Command::require_for(const std::vector<std::string>& names, bool applies, std::string_view what) const {
  for (const std::string& name : names) {
    if (!applies && given(name)) throw InputError(fmt::format("{} applies only to {}", name, what));
  }
}

void Command::require_at_most_one(const std::vector<std::string>& names) const {
  std::vector<std::string> found = names;
  std::erase_if(found, [&](const std::string& name) { return !given(name); });
  if (found.size() > 1) throw InputError(fmt::format("give {} or {}, but not both", found[0], found[1]));
}

Parser::Parser(const std::string& summary, const std::string& footer)
    : app_(std::make_unique<CLI::App>(summary, "jumpwise")) {
  app_->footer(footer);
  app_->get_formatter()->column_width(28);
  app_->require_subcommand(0, 1);
  app_->set_version_flag("--version", fmt::format("jumpwise {}", version()), "Print the version and exit");
}

Parser::~Parser() = default;

Command Parser::add_command(const std::string& name, const std::string& summary, const std::string& footer) {
  return Command(*app_->add_subcommand(name, summary)->footer(footer));
}

std::optional<std::string> Parser::parse(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::CallForHelp&) {
    return app_->help();
  } catch (const CLI::CallForVersion& call) {
    return fmt::format("{}\n", call.what());
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> given = app_->get_subcommands();
    throw InputError(fmt::format("{}; see 'jumpwise {}--help'", explain(error, *app_),
                                 given.empty() ? "" : given.front()->get_name() + ' '));
  }
}

}  // namespace jumpwise
