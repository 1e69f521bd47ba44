// Recording at a step a frame. Every frame is brought to host memory, but none is encoded.

#include <unistd.h>

#include <chrono>
#include <fstream>

#include "app/bench/benchmark.hpp"
#include "app/bench/timing.hpp"
#include "app/window/window.hpp"
#include "render/film.hpp"
#include "render/recorder.hpp"
#include "studio/opening.hpp"

namespace myxo {
namespace {

// By then every buffer has been made and touched.
constexpr int settling_frames = 32;

struct Moment {
  SteadyClock::time_point time = SteadyClock::now();
  double host_bytes = 0;
  double device_bytes = 0;
};

struct Watched {
  int frames = 0;
  int new_frames = 0;  // Those that differ from the one before.
  Moment settled;
  Moment ended;
};

// Stands where the encoder would, and notes the time and the memory in use.
class Watcher final : public Recorder {
 public:
  Watcher(const Device& device, Watched& watched) : device_(device), watched_(watched) {}

  void add(Pixels pixels) override {
    constexpr std::size_t stride = 4099;
    std::uint64_t sample = 0;
    for (std::size_t i = 0; i < pixels.size(); i += stride)
      sample = (sample * 31) + static_cast<unsigned>(pixels[i]);
    if (std::exchange(last_sample_, sample) != sample) ++watched_.new_frames;
    if (++watched_.frames == settling_frames) watched_.settled = present();
  }
  void finish() override { watched_.ended = present(); }
  std::string cut_short() override { return {}; }

 private:
  Moment present() const {
    double pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> resident_pages;
    return {.host_bytes = resident_pages * getpagesize(),
            .device_bytes = static_cast<double>(device_.info().memory - device_.free_memory())};
  }

  const Device& device_;
  Watched& watched_;
  std::uint64_t last_sample_ = 0;
};

Json with_growth(Json result, const Watched& watched) {
  result["frames"] = watched.frames;
  result["distinct_frames"] = watched.new_frames;
  result["host_growth_mb"] = 1e-6 * (watched.ended.host_bytes - watched.settled.host_bytes);
  result["device_growth_mb"] = 1e-6 * (watched.ended.device_bytes - watched.settled.device_bytes);
  return result;
}

}  // namespace

// The way of `myxo record`.
Json bench_film(Device& device, const Benchmark& benchmark) {
  const auto simulation = open_simulation(device, benchmark.scene);
  simulation->step(benchmark.warm_up);
  Watched watched;
  Film film(device, {.resolution = benchmark.film}, std::make_unique<Watcher>(device, watched));
  for (int frame = 0; frame < benchmark.steps; ++frame) {
    simulation->step(1);
    film.add(*simulation);
  }
  film.finish();
  const std::chrono::duration<double> seconds = watched.ended.time - watched.settled.time;
  return with_growth({{"fps", (watched.frames - settling_frames) / seconds.count()}}, watched);
}

// The real window, first without a recording and then with one.
Json bench_live_recording(Device& device, const Benchmark& benchmark) {
  const auto time = [&](std::unique_ptr<Recorder> recorder) {
    return time_recording(device, {benchmark.scene, benchmark.window}, benchmark.film.height,
                          benchmark.warm_up, benchmark.steps, std::move(recorder));
  };
  const auto whole = [](const WindowTimes& times) { return times.step + times.paint + times.swap; };
  Watched watched;
  const WindowTimes without = time(nullptr);
  const WindowTimes with = time(std::make_unique<Watcher>(device, watched));
  return with_growth({{"added_ms", whole(with) - whole(without)},
                      {"paint_ms", with.paint},
                      {"unrecorded_paint_ms", without.paint},
                      {"interop", with.interop}},
                     watched);
}

}  // namespace myxo
