#include "app/live/trial_run.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "app/live/trial.hpp"
#include "app/live/watchdog.hpp"
#include "base/text.hpp"
#include "render/camera.hpp"
#include "sim/interfaces/statistics.hpp"
#include "sim/scene/scene_file.hpp"
#include "studio/reopening.hpp"

namespace myxo {
namespace {

constexpr int steps = 4;
constexpr double seconds_for_a_stage = 3;
constexpr Size frame{128, 128};
// PoCL compiles a kernel once for launches of up to 65,535 items and once for larger ones. With more agents
// than that, a trial leaves in its disk cache the code that the real world will need.
constexpr double most_agents = 100'000;
constexpr double most_cells = 1 << 20;
constexpr std::int64_t small_count = 16;

void report(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line.append(word.substr(0, 8000)).push_back('\0');
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fflush(stdout);
}

// No destructor runs, since that would wait for a kernel that may never end.
[[noreturn]] void report_and_exit(const std::vector<std::string>& words) {
  report(words);
  _exit(0);
}

// Makes the world smaller, but keeps its proportions and its density, on which the cost of a rule depends.
void shrink(Parameters& parameters) {
  const Size size = parameters.get<Size>("world.size");
  const auto cells = static_cast<double>(size.cells());
  double agents = 0;
  std::vector<std::string> counts;
  for (const Parameter& parameter : parameters.all()) {
    if (parameter.alternative.empty() || !parameter.in_force) continue;
    const bool is_count = std::holds_alternative<std::int64_t>(parameter.value);
    agents += parameters.number(parameter.name) * (is_count ? 1 : cells);
    if (is_count) counts.push_back(parameter.name);
  }
  const double fraction = std::min(most_cells / cells, most_agents / std::max(agents, 1.0));
  if (fraction > 0.5) return;

  parameters.set("world.size", size.scaled_to(fraction));
  for (const std::string& name : counts) {
    const std::int64_t count = parameters.get<std::int64_t>(name);
    const auto fewer = static_cast<std::int64_t>(static_cast<double>(count) * fraction);
    parameters.set(name, std::max(fewer, std::min(count, small_count)));
  }
}

// A GPU on which a kernel has crashed fails at everything from then on.
bool has_crashed(Device& device) {
  try {
    device.finish();
    device.buffer(sizeof(int)).read<int>(1);
    return false;
  } catch (const Error&) {
    return true;
  }
}

void run_stages(Device& device, const Scene& scene, const std::vector<KeptValue>& values,
                Watchdog& watchdog) {
  const auto began = std::chrono::steady_clock::now();
  const auto simulation = make_simulation(device, scene);
  // A machine that is slow to compile gets longer to run.
  double time_limit =
      seconds_for_a_stage + std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  const auto begin = [&](const std::string& stage) {
    report({trial_protocol::running, stage});
    watchdog.allow(time_limit);
  };

  Parameters& parameters = simulation->parameters();
  keep_values(parameters, values);
  // Arrays and tables fit a world of one size only.
  if (scene.loads.empty() && SceneFile(scene.name).first("load") == nullptr) shrink(parameters);
  // A world that cannot be shrunk gets longer too.
  const Size size = parameters.get<Size>("world.size");
  time_limit *= std::clamp(static_cast<double>(size.cells()) / (2 * most_cells), 1.0, 10.0);

  begin("the set-up");
  simulation->reset();
  for (int step = 1; step <= steps; ++step) {
    begin(fmt::format("step {}", step));
    simulation->step(1);
  }
  begin("a measure");
  simulation->measures();

  if (Statistics* statistics = simulation->statistics()) {
    begin("a curve");
    for (const std::string& name : statistics->curve_names()) statistics->curve(name, parameters);
  }

  begin("a colour rule");
  parameters.set("view.style", std::string("lit"));
  Buffer light = device.buffer(4 * sizeof(float) * frame.width * frame.height);
  const Buffer colour_map = device.buffer(4 * sizeof(float) * 256);
  simulation->paint(
      {Camera::from(parameters).view(simulation->size(), frame), light, colour_map, 0, device.info().is_cpu});
  device.finish();

  const std::vector<std::string> buttons = simulation->buttons();
  for (std::size_t button = 0; button < buttons.size(); ++button) {
    begin("the button " + buttons[button]);
    simulation->press(button);
    device.finish();
  }
  report_and_exit({trial_protocol::passed});
}

}  // namespace

void run_trial(Device& device) {
  std::string count;
  std::getline(std::cin, count, '\0');
  std::vector<std::string> arguments(parse_number<std::size_t>(count).value_or(0));
  for (std::string& word : arguments) std::getline(std::cin, word, '\0');
  if (arguments.empty() || !std::cin) _exit(0);

  // A crash is reported as a message, and must leave no core dump.
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  Watchdog watchdog(device, [] { report_and_exit({trial_protocol::timed_out}); });

  Scene scene{arguments.front()};
  std::vector<KeptValue> values;
  for (auto rest = std::span(arguments).subspan(1); rest.size() >= 3;) {
    const bool sets = rest[0] == trial_protocol::set && rest.size() >= 4;
    if (sets) values.push_back({rest[1], rest[2], rest[3]});
    if (!sets) scene.loads.push_back({rest[1], rest[2]});
    rest = rest.subspan(sets ? 4 : 3);
  }
  try {
    run_stages(device, scene, values, watchdog);
  } catch (const Error& error) {
    if (!error.is_bad_input() && has_crashed(device)) _exit(1);
    const Place& place = error.place();
    report_and_exit({trial_protocol::refused, place.file, std::to_string(place.line), error.without_place()});
  }
  _exit(1);
}

}  // namespace myxo
