// Times how long an edit of the rules takes to appear. It edits a copy of a running scene, as an external
// editor would, and reloads it as the window does. The caches stay on, but none has seen the edited text.

#include <algorithm>
#include <random>
#include <thread>

#include "app/bench/benchmark.hpp"
#include "app/bench/timing.hpp"
#include "app/live/live_scene.hpp"
#include "base/median.hpp"
#include "base/temporary_folder.hpp"
#include "render/camera.hpp"
#include "render/painter.hpp"
#include "sim/scene/scene_copy.hpp"
#include "studio/opening.hpp"
#include "studio/reopening.hpp"

namespace myxo {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds shortest_frame{1.0 / 60};

// The edit must change the machine code, since a cache may ignore a comment or an unused function.
std::string with_novel_edit(const std::string& rules) {
  const std::size_t body = rules.find('{', rules.find("\n  step"));
  if (body == std::string::npos) throw Error::failure("the scene has no breed's step to edit");
  std::random_device entropy;
  return std::string(rules).insert(body + 1, fmt::format(" if id == {} {{ turn(1) }};", entropy() / 2));
}

}  // namespace

Json bench_check(Device& /*device*/, const Benchmark& benchmark) {
  SceneReading reading{.unsaved = SceneFile(benchmark.scene.name).texts()};
  std::string& text = reading.unsaved.back().text;
  for (int i = 0; std::ranges::count(text, '\n') < benchmark.steps; ++i) {
    text += fmt::format(R"(ant {{
  step more_{0} {{
    let course = mean(polar(1, mate.heading) for mate in ant within reach) or vector(1, 0)
    if trail[ahead(reach, {0})] > home and chance(0.1) {{ turn_towards(angle_of(course), wiggle) }}
    signal = clamp(signal + count(near in neighbours if near.food > 0), 0, full_signal)
  }}
}}
)",
                        i);
  }
  return {{"lines", std::ranges::count(text, '\n')},
          {"ms_to_check", median_milliseconds([&] { check_scene(benchmark.scene, reading); })}};
}

Json bench_edits(Device& device, const Benchmark& benchmark) {
  const Scene& scene = benchmark.scene;
  const TemporaryFolder folder;
  const std::vector<CopiedFile> files = copy_scene(SceneFile(scene.name).texts(), folder.path() / "model");
  const Scene copy{files.front().copy.file, scene.settings};
  write_copy(files);
  LiveScene live(device, copy, SceneWatcher(copy));
  std::unique_ptr<Simulation> simulation = open_simulation(device, copy);

  // The frames are about the size of a window's with the panel open, and compete with the compilers in the
  // same way.
  const bool on_cpu = device.info().is_cpu;
  const Size size = on_cpu ? Size{448, 848} : Size{664, 1054};
  Painter painter(device);
  Buffer pixels = device.buffer(std::size_t{4} * size.width * size.height);
  const auto show_frame = [&] {
    simulation->step(1);
    painter.paint(*simulation, Camera::from(simulation->parameters()).view(simulation->size(), size),
                  static_cast<float>(shortest_frame.count()), on_cpu, pixels);
    device.finish();
  };
  show_frame();

  std::vector<double> times;
  for (int edit = 0; edit < benchmark.runs; ++edit) {
    // The user types for a while, in which the window gets the next trial ready.
    live.expect_edit();
    std::this_thread::sleep_for(Seconds(on_cpu ? 0 : 3));
    write_file(files.back().copy.file, with_novel_edit(files.back().copy.text));
    const auto saved = SteadyClock::now();
    // Assumes the worst case, in which the files were last polled just before the save.
    const auto next_poll = saved + Seconds(LiveScene::poll_interval);
    for (bool taken_over = false; !taken_over;) {
      const auto began = SteadyClock::now();
      if (began >= next_poll) {
        const auto present = [&] { return simulation->parameters(); };
        live.poll(present, [&](const Scene& edited) {
          simulation = reopen_simulation(device, edited, *simulation);
          taken_over = true;
        });
      }
      if (live.problem()) throw Error::failure(live.problem()->what());
      show_frame();
      std::this_thread::sleep_for(Seconds(live.sleep_after(Seconds(SteadyClock::now() - began).count())));
      if (!taken_over) std::this_thread::sleep_until(began + shortest_frame);
    }
    times.push_back(Seconds(SteadyClock::now() - saved).count());
  }
  return {{"s_to_see_an_edit", median(times)},
          {"first_s", times.front()},
          {"slowest_s", std::ranges::max(times)}};
}

}  // namespace myxo
