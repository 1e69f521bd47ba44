#include "app/benchmarks.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sim/scene_file.hpp"

namespace myxo {
namespace {

std::vector<Benchmark> read_benchmarks() {
  SceneFile file("lists/bench");
  std::vector<Benchmark> all;
  for (const auto& [name, place] : file.names_in("bench")) {
    const std::string table = "bench." + name + ".";
    const auto count = [&](const char* key) {
      const Setting* setting = file.take(table + key);
      return setting != nullptr ? static_cast<int>(std::get<std::int64_t>(setting->value())) : 0;
    };
    Benchmark benchmark{name,
                        {file.take_text(table + "scene")},
                        file.take_text(table + "device") == "cpu",
                        Size::parse(file.take_text(table + "window")),
                        count("warm_up"),
                        count("steps"),
                        file.take_text(table + "measure"),
                        file.take_text(table + "peer"),
                        count("bytes_a_cell"),
                        count("runs"),
                        count("edits"),
                        Size::parse(file.take_text(table + "film"))};
    for (const std::string& setting : file.take(table + "set")->texts()) {
      benchmark.scene.settings.push_back(Override::parse(setting, place));
    }
    all.push_back(std::move(benchmark));
  }
  return all;
}

}  // namespace

std::vector<Benchmark> choose_benchmarks(const std::vector<std::string>& wanted, bool on_cpu) {
  std::vector<Benchmark> all = read_benchmarks();
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), &Benchmark::name);
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) > 0) continue;
    if (std::error_code ignored; !std::filesystem::is_regular_file(name, ignored))
      throw Error::input({}, fmt::format("there is no benchmark '{}'", name), suggest(name, names));
    all.push_back({.name = name, .scene = {name}});
    names.push_back(name);
  }
  std::erase_if(all, [&](const Benchmark& it) {
    return wanted.empty() ? it.for_cpu != on_cpu : std::ranges::count(wanted, it.name) == 0;
  });
  return all;
}

}  // namespace myxo
