#include "app/cli/command_line.hpp"

#include <map>

#include "app/cli/man_page.hpp"
#include "app/cli/warnings.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace myxo {
namespace {

class CommandLine {
 public:
  CommandLine(std::span<const CommandDeclaration> commands, CommandDeclaration without_command) {
    // The commands come first, since CLI11 would copy the program's footer to any that were added later.
    for (const CommandDeclaration declaration : commands) declare(*program_.add_subcommand(), declaration);
    program_.require_subcommand(0, 1);
    program_.set_version_flag("--version", fmt::format("myxo {}", version()), "Print the version and exit");
    Command(program_, shared_).add_hidden_switch("--man-page", wants_man_page_);
    program_.footer(
        "`myxo COMMAND --help` gives a command's options. The manual is the folder docs/, beside the source "
        "or\nin /usr/share/doc/myxo.");
    declare(program_, without_command);
  }

  int run(int count, char** arguments) {
    try {
      program_.parse(count, arguments);
    } catch (const CLI::Success& help) {
      return program_.exit(help);
    } catch (const CLI::ParseError& error) {
      throw Error::input({}, error.what(), advice_on_usage());
    }
    dispatch();
    if (std::fflush(stdout) != 0) throw Error::system("cannot write the result");
    return 0;
  }

 private:
  void declare(CLI::App& parser, CommandDeclaration declaration) {
    Command command(parser, shared_);
    actions_[&parser] = declaration(command);
  }

  std::string advice_on_usage() {
    if (const auto given = program_.get_subcommands(); !given.empty())
      return fmt::format("See `myxo {} --help`.", given.front()->get_name());
    // A misspelt command is parsed as the scene, and the real scene is then an extra argument.
    std::vector<std::string> commands;
    for (const CLI::App* command : program_.get_subcommands({})) commands.push_back(command->get_name());
    const auto meant = nearest_name(shared_.scene.name, commands);
    const std::vector<std::string> extra = program_.remaining();
    if (!meant || extra.empty() || extra.front().starts_with('-')) return "See `myxo --help`.";
    return fmt::format("Did you mean `myxo {}`?", *meant);
  }

  // The window's flags are accepted before any command, which may have no use for them.
  void warn_of_unused_flags(const CLI::App& command) {
    const CLI::Option* scene = command.get_option_no_throw("scene");
    const bool lacks_scene = scene != nullptr && !scene->get_required() && shared_.scene.name.empty();
    for (const CLI::Option* flag : program_.get_options()) {
      const std::string name = flag->get_name();
      const CLI::Option* own = command.get_option_no_throw(name);
      const bool is_given = flag->count() > 0 || (own != nullptr && own->count() > 0);
      if (is_given && (own == nullptr || lacks_scene))
        print_warnings({fmt::format("{}: this has no effect on `myxo {}`{}", name, command.get_name(),
                                    own != nullptr ? " without a scene" : "")});
    }
  }

  void dispatch() {
    const std::vector<CLI::App*> given = program_.get_subcommands();
    if (!given.empty()) warn_of_unused_flags(*given.front());
    if (wants_man_page_) return fmt::print("{}", man_page(program_));
    if (given.empty() && shared_.scene.name == "help") return fmt::print("{}", program_.help());
    actions_.at(given.empty() ? &program_ : given.front())(shared_);
  }

  CLI::App program_;
  SharedOptions shared_;
  std::map<const CLI::App*, CommandAction> actions_;
  bool wants_man_page_ = false;
};

}  // namespace

int run_command_line(int count, char** arguments, std::span<const CommandDeclaration> commands,
                     CommandDeclaration without_command) {
  return CommandLine(commands, without_command).run(count, arguments);
}

}  // namespace myxo
