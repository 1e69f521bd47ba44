#pragma once

#include "render/film.hpp"
#include "sim/simulation.hpp"

namespace myxo {

// How long a run is that nothing else would end.
constexpr std::uint64_t usual_steps = 1000;

struct RunOptions {
  std::optional<std::uint64_t> steps;  // Unless given, to the halt, or 1,000 if no step can halt.
  bool json = false;
  bool trace = false;
  std::optional<Path> csv;
  std::vector<Override> exports;
  std::optional<Path> save;
  bool force = false;
};

struct RecordOptions {
  FilmOptions film;
  std::optional<int> frames;  // Unless given, as many as the timeline or the take lasts, or else 300.
  std::optional<std::uint64_t> from_step;
  std::optional<double> steps_per_frame;  // The scene's own pace, unless given.
  bool reports_frames = false;            // On stdout, for the window that started it.
};

struct BenchOptions {
  std::vector<std::string> names;  // Empty for all that suit the device.
  bool json = false;
};

// For `simulate` and `create-grid`.
struct GolOptions {
  std::string file;  // For `simulate`, it may be "random".
  Size size;
  std::uint64_t iterations = 0;
  bool logs_each_step = false;
};

void run_command(Device& device, const Scene& scene, const RunOptions& options);
void record_command(Device& device, const Scene& scene, const RecordOptions& options);
void bench_command(Device& device, const BenchOptions& options);
// An empty `from` stands for the starter model.
void new_command(const std::string& name, const std::string& from);
void check_command(Device& device, const Scene& scene);
void simulate_command(Device& device, const GolOptions& options);
void create_grid_command(const GolOptions& options);
void list_scenes(bool json);
void list_parameters(Device& device, const Scene& scene, bool json);
void list_devices(bool json);

}  // namespace myxo
