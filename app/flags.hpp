#pragma once

#include <CLI/CLI.hpp>

#include "sim/parameters/parameters.hpp"
#include "sim/scene/scene.hpp"

namespace myxo {

// Declares flags whose values are checked as parameters are, so that all mistakes read alike.
class Flags {
 public:
  explicit Flags(CLI::App& command) : command_(command) {}

  template <class Type, class Target>
  CLI::Option* add(const std::string& flag, Target& target, double low, double high,
                   const std::string& help) {
    const auto read = [=, &target](const std::string& text) {
      Parameters table;
      table.add({flag, Value(lowest<Type>(low)), low, high});
      table.set_from_text(flag, text);
      target = table.get<Type>(flag);
    };
    return command_.add_option_function<std::string>(flag, read, help)
        ->type_name(std::is_same_v<Type, Size> ? "WxH" : "N");
  }

  void add_pairs(const char* flag, std::vector<Override>& pairs, const char* form, const std::string& help) {
    const auto read = [flag, &pairs](const std::vector<std::string>& texts) {
      for (const std::string& text : texts)
        pairs.push_back(Override::parse(text, {fmt::format("{} {}", flag, text)}));
    };
    command_.add_option_function<std::vector<std::string>>(flag, read, help)
        ->type_name(form)
        ->allow_extra_args(false);
  }

  void add_device(std::string& device) {
    command_.add_option("--device", device, "cuda, opencl, cpu, or a number from `myxo devices`")
        ->type_name("DEVICE");
  }

  CLI::Option* add_scene(Scene& scene, std::string& device, bool& trusts) {
    add_pairs("--set", scene.settings, "NAME=VALUE", "Set a parameter; `myxo list SCENE` names them");
    add_shorthand("--seed", "seed", scene, "N", "The same seed gives the same run");
    add_shorthand("--size", "world.size", scene, "WxH", "The world's size in cells");
    add_pairs("--load", scene.loads, "NAME=FILE",
              "Fill a field, a layer or the walls from a picture or .npy, a breed from .csv, or cells from a "
              "pattern");
    add_device(device);
    command_.add_flag("--trust", trusts, "Run the rules inside a snapshot or a screenshot without asking");
    return command_
        .add_option("scene", scene.name,
                    "A name from `myxo list`, a .toml file, a snapshot or screenshot, a Life pattern "
                    "such as .rle, or a P system (.pli, .bin, .cnf)")
        ->type_name("");
  }

 private:
  template <class Type>
  static Type lowest(double low) {
    if constexpr (std::is_same_v<Type, Size>) {
      return {static_cast<int>(low), static_cast<int>(low)};
    } else {
      return static_cast<Type>(low);
    }
  }

  void add_shorthand(const char* flag, const char* parameter, Scene& scene, const char* form,
                     const char* help) {
    const auto read = [=, &scene](const std::string& text) {
      scene.settings.push_back({parameter, text, {fmt::format("{} {}", flag, text)}});
    };
    command_.add_option_function<std::string>(flag, read, help)->type_name(form);
  }

  CLI::App& command_;
};

}  // namespace myxo
