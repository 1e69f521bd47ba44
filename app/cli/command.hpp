#pragma once

#include "compute/device.hpp"
#include "sim/parameters/parameters.hpp"
#include "sim/scene/scene.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace myxo {

// The options that several commands have. Those of the scene and the device may also precede the command.
struct SharedOptions {
  Scene scene;
  std::string device;
  bool trusts = false;
  bool json = false;

  // Opens the device, unpacks the scene if it is a snapshot or a screenshot, and calls `work`.
  void with_device(const std::function<void(Device&)>& work);
};

// A flag or positional argument that has been declared.
class Flag {
 public:
  explicit Flag(CLI::Option& option) : option_(option) {}

  void required() const;

 private:
  CLI::Option& option_;
};

// Declares a command's name and flags, which `--help` lists in that order. It hides CLI11, which is slow to
// compile. A name without dashes is a positional argument, and `form` is what the help shows for a value.
// Each target must live until the command has run.
class Command {
 public:
  Command(CLI::App& parser, SharedOptions& shared) : parser_(parser), shared_(shared) {}

  void describe(const std::string& name, const std::string& summary);
  SharedOptions& shared() { return shared_; }

  // The value is checked as a parameter of this Type is, so that all mistakes read alike.
  template <class Type, class Target>
  Flag add_number(const std::string& flag, Target& target, double low, double high, const std::string& help) {
    return add_reader(flag, std::is_same_v<Type, Size> ? "WxH" : "N", help,
                      [=, &target](const std::string& text) {
                        Parameters table;
                        table.add({flag, Value(lowest<Type>(low)), low, high});
                        table.set_from_text(flag, text);
                        target = table.get<Type>(flag);
                      });
  }
  template <class Target>
  Flag add_text(const std::string& flag, Target& target, const std::string& form, const std::string& help) {
    return add_reader(flag, form, help, [&target](const std::string& text) { target = text; });
  }
  // A flag that may repeat, or any number of positional arguments.
  void add_texts(const std::string& flag, std::vector<std::string>& target, const std::string& form,
                 const std::string& help);
  // A flag that takes NAME=TEXT, and may repeat.
  void add_pairs(const std::string& flag, std::vector<Override>& target, const std::string& form,
                 const std::string& help);
  void add_switch(const std::string& flag, bool& target, const std::string& help);
  // A switch that only Myxo or its build uses, and that the help leaves out.
  void add_hidden_switch(const std::string& flag, bool& target);

  // These fill the SharedOptions. `add_scene` adds --device too, and returns the scene's own argument.
  Flag add_scene();
  void add_device();
  void add_json();

 private:
  template <class Type>
  static Type lowest(double low) {
    if constexpr (std::is_same_v<Type, Size>) {
      return {static_cast<int>(low), static_cast<int>(low)};
    } else {
      return static_cast<Type>(low);
    }
  }

  Flag add_reader(const std::string& flag, const std::string& form, const std::string& help,
                  const std::function<void(const std::string&)>& read);
  void add_shorthand(const char* flag, const char* parameter, const char* form, const char* help);

  CLI::App& parser_;
  SharedOptions& shared_;
};

// What a command does once its flags have been parsed.
using CommandAction = std::function<void(SharedOptions&)>;
using CommandDeclaration = CommandAction (*)(Command&);

}  // namespace myxo
