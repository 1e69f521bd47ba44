#include "app/cli/man_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace myxo {
namespace {

// Returns one line of roff, in which text between backticks is bold. The line's first two characters print
// nothing, and keep a leading full stop from being read as a request.
std::string roff(const std::string& text) {
  const std::string escaped =
      replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
  std::string line = "\\&";
  bool is_bold = false;
  for (const std::string_view part : split(escaped, '`')) {
    line += is_bold ? fmt::format("\\fB{}\\fR", part) : std::string(part);
    is_bold = !is_bold;
  }
  return line + "\n";
}

// CLI11 hides an option by giving it no group.
std::vector<const CLI::Option*> shown_options(const CLI::App& command) {
  auto options = command.get_options([](const CLI::Option* option) { return !option->get_group().empty(); });
  std::ranges::stable_partition(options, &CLI::Option::get_positional);
  return options;
}

// Returns a text such as "`-o`, `--output` OUT" or "`scene`".
std::string form_of(const CLI::Option& option) {
  if (option.get_positional()) return fmt::format("`{}`", option.get_name());
  std::string form = fmt::format("`{}`", replace_all(option.get_name(false, true), ",", "`, `"));
  if (option.get_items_expected_max() > 0) form += " " + option.get_type_name();
  return form;
}

std::string synopsis_of(const CLI::App& command, const std::string& name) {
  std::string line = fmt::format("`{}`", name);
  for (const CLI::Option* option : shown_options(command)) {
    if (option->get_positional()) {
      line += option->get_required() ? " " + option->get_name() : fmt::format(" [{}]", option->get_name());
    } else if (option->get_required()) {
      line += fmt::format(" `{}` {}", option->get_name(), option->get_type_name());
    }
  }
  return roff(line + " [options]");
}

bool are_alike(const CLI::Option& one, const CLI::Option& other) {
  return form_of(one) == form_of(other) && one.get_description() == other.get_description();
}

// The options that a command shares with the program itself are only named, at the end.
std::string options_of(const CLI::App& command) {
  const CLI::App* program = command.get_parent();
  const auto common = program != nullptr ? shown_options(*program) : std::vector<const CLI::Option*>();
  std::string text;
  std::vector<std::string> repeated;
  for (const CLI::Option* option : shown_options(command)) {
    if (std::ranges::any_of(common, [&](const CLI::Option* other) { return are_alike(*option, *other); })) {
      if (option != command.get_help_ptr()) repeated.push_back(fmt::format("`{}`", option->get_name()));
    } else {
      const bool repeats = !option->get_positional() && option->get_expected_max() > 1;
      text += ".TP\n" + roff(form_of(*option)) +
              roff(option->get_description() + (repeats ? ". It may repeat." : "."));
    }
  }
  if (!repeated.empty()) text += ".PP\n" + roff(fmt::format("As under OPTIONS: {}.", join(repeated, ", ")));
  return text;
}

}  // namespace

std::string man_page(const CLI::App& program) {
  std::string synopsis = synopsis_of(program, program.get_name());
  std::string commands;
  for (const CLI::App* command : program.get_subcommands({})) {
    const std::string name = program.get_name() + " " + command->get_name();
    synopsis += ".br\n" + synopsis_of(*command, name);
    commands += ".SS " + roff(name) + roff(command->get_description() + ".") + options_of(*command);
  }
  std::string page = replace_all(std::string(embedded("packaging/myxo.1")), "@VERSION@", version());
  page = replace_all(page, "@SYNOPSIS@\n", synopsis);
  page = replace_all(page, "@OPTIONS@\n", options_of(program));
  return replace_all(page, "@COMMANDS@\n", commands);
}

}  // namespace myxo
