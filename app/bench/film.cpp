// Times recording at one step a frame. Every frame is copied to host memory, but none is encoded.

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

// After this many frames, every buffer has been allocated and touched.
constexpr int settling_frames = 32;

struct UsageSample {
  SteadyClock::time_point time = SteadyClock::now();
  double host_bytes = 0;
  double device_bytes = 0;
};

struct FilmUsage {
  int frames = 0;
  int new_frames = 0;  // The frames that differ from the one before.
  UsageSample settled;
  UsageSample ended;
};

// Takes the encoder's place, and samples the time and the memory in use.
class UsageRecorder final : public Recorder {
 public:
  UsageRecorder(const Device& device, FilmUsage& usage) : device_(device), usage_(usage) {}

  void add(Pixels pixels) override {
    constexpr std::size_t stride = 4099;
    std::uint64_t sample = 0;
    for (std::size_t i = 0; i < pixels.size(); i += stride)
      sample = (sample * 31) + static_cast<unsigned>(pixels[i]);
    if (std::exchange(last_sample_, sample) != sample) ++usage_.new_frames;
    if (++usage_.frames == settling_frames) usage_.settled = present();
  }
  void finish() override { usage_.ended = present(); }
  std::string cut_short() override { return {}; }

 private:
  UsageSample present() const {
    double pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> resident_pages;
    return {.host_bytes = resident_pages * getpagesize(),
            .device_bytes = static_cast<double>(device_.info().memory - device_.free_memory())};
  }

  const Device& device_;
  FilmUsage& usage_;
  std::uint64_t last_sample_ = 0;
};

Json with_growth(Json result, const FilmUsage& usage) {
  result["frames"] = usage.frames;
  result["distinct_frames"] = usage.new_frames;
  result["host_growth_mb"] = 1e-6 * (usage.ended.host_bytes - usage.settled.host_bytes);
  result["device_growth_mb"] = 1e-6 * (usage.ended.device_bytes - usage.settled.device_bytes);
  return result;
}

}  // namespace

// Records as `myxo record` does.
Json bench_film(Device& device, const Benchmark& benchmark) {
  const auto simulation = open_simulation(device, benchmark.scene);
  simulation->step(benchmark.warm_up);
  FilmUsage usage;
  Film film(device, {.resolution = benchmark.film}, std::make_unique<UsageRecorder>(device, usage));
  for (int frame = 0; frame < benchmark.steps; ++frame) {
    simulation->step(1);
    film.add(*simulation);
  }
  film.finish();
  const std::chrono::duration<double> seconds = usage.ended.time - usage.settled.time;
  return with_growth({{"fps", (usage.frames - settling_frames) / seconds.count()}}, usage);
}

// Times the real window, first without a recording and then with one.
Json bench_live_recording(Device& device, const Benchmark& benchmark) {
  const auto time = [&](std::unique_ptr<Recorder> recorder) {
    return time_recording(device, {benchmark.scene, benchmark.window}, benchmark.film.height,
                          benchmark.warm_up, benchmark.steps, std::move(recorder));
  };
  const auto whole = [](const WindowTimes& times) { return times.step + times.paint + times.swap; };
  FilmUsage usage;
  const WindowTimes without = time(nullptr);
  const WindowTimes with = time(std::make_unique<UsageRecorder>(device, usage));
  return with_growth({{"added_ms", whole(with) - whole(without)},
                      {"paint_ms", with.paint},
                      {"unrecorded_paint_ms", without.paint},
                      {"interop", with.interop}},
                     usage);
}

}  // namespace myxo
