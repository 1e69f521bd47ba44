#pragma once

#include <glm/ext/vector_int2_sized.hpp>

#include "base/files.hpp"
#include "compute/device.hpp"
#include "sim/canvas.hpp"
#include "sim/interfaces/array.hpp"
#include "sim/interfaces/clipboard.hpp"
#include "sim/scene/scene.hpp"

namespace myxo {

class Inspector;
class StateReader;
class StateWriter;
struct SceneSource;

struct Measure {
  std::string name;
  double value = 0;  // NaN if it has none, as the mean of no agents does.
};

// What a measure is called in a table that has other columns named `taken`.
std::string column_name(const std::string& measure, std::initializer_list<std::string_view> taken = {"step"});

// One drag of a brush: a line with round ends, in cells.
struct Stroke {
  std::string brush;  // One of Simulation::brushes(). With `erase`, empty means all of them.
  glm::dvec2 from{0, 0};
  glm::dvec2 to{0, 0};
  double radius = 4;
  double strength = 1;  // 1 is the brush's usual amount.
  bool erase = false;

  void check_range() const;
};

// A rectangle of the world, in cells.
struct Region {
  glm::dvec2 low{0, 0};
  glm::dvec2 high{0, 0};
};

// What the colours of a frame stand for: a stretch of the colour map, or else those of the key.
struct Legend {
  std::string name;
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  std::vector<std::pair<std::string, Colour>> key;
};

// What a fault has done to a world since it was last set up or restored.
enum class Damage : std::uint8_t {
  none,
  stand_in_values,  // The rules went on with harmless values in place of wrong ones. The world can step on.
  unfinished_step,  // It cannot step on or be saved, and needs a reset or a rewind.
};

// What a command takes from a run.
enum class Results : std::uint8_t { numbers, numbers_and_pictures };

class Statistics;

// A world and its rules, on a device. The window, the recorder and the command line know only this.
// Whatever refuses its input throws an Error and leaves the world as it was.
class Simulation {
 public:
  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  virtual const std::string& title() const = 0;
  // What to watch and what to try.
  virtual const std::string& about() const = 0;
  // What is odd in its files without being wrong. Each begins with its place. A run may add more at the end.
  virtual std::vector<std::string> warnings() const { return {}; }

  // Read afresh by every step, reset and paint.
  Parameters& parameters() { return parameters_; }
  const Parameters& parameters() const { return parameters_; }
  // Why no value of this parameter would change the results, given the other `values`. Empty if one may.
  virtual std::string why_no_effect(const Parameter& /*parameter*/, const Parameters& /*values*/,
                                    Results /*results*/) const {
    return {};
  }

  // Back to step 0, with the parameters as they now stand.
  virtual void reset() = 0;
  // Returns when the device has finished. A fault in the rules is an Error, and the world can still be seen.
  virtual void step(std::uint64_t count) = 0;
  virtual std::uint64_t steps_done() const = 0;
  virtual Damage damage() const { return Damage::none; }
  // Whether the last call of `step` was cut short, or ended, by the rules' own halt. Another call goes on.
  virtual bool halted() const { return false; }
  // Whether a step could halt, with the parameters as they stand.
  virtual bool can_halt() const { return false; }
  // Whether a halt is the end, so that another call of `step` does nothing.
  virtual bool halts_for_good() const { return false; }
  // What the world calls a step.
  virtual std::string_view step_name() const { return "Step"; }

  // All that the run depends on besides the scene's files and the parameters' values. Equal states give equal
  // bytes, on every device.
  virtual void save(StateWriter& writer) = 0;
  // In place of a reset, and at any time. It takes what a simulation of the same scene saved.
  virtual void restore(StateReader& reader) = 0;
  // What it was made from, as that was then.
  const SceneSource& source() const { return *source_; }
  void set_source(std::shared_ptr<const SceneSource> source) { source_ = std::move(source); }

  // What the camera frames at zoom 1. Cells are counted from its top left corner.
  virtual Size size() const = 0;
  // Where there are cells. A world with open edges goes on to infinity.
  virtual Region bounds() const { return {{0, 0}, {size().width, size().height}}; }
  // The part of it where there is something to see.
  virtual Region contents() { return bounds(); }
  // The coordinates of cell (0, 0) in the world's own files.
  virtual glm::i64vec2 origin() const { return {0, 0}; }

  virtual std::vector<Measure> measures() = 0;
  // This never meets a fault in a measure's rule.
  virtual std::vector<std::string> measure_names();
  // The one measure that is cheap and telling enough to be always in view.
  virtual std::optional<Measure> headline() { return std::nullopt; }
  // Equal for equal states, on every device.
  virtual std::uint64_t hash() = 0;
  // What lies in one cell; nothing outside the world.
  virtual std::vector<Measure> probe(glm::ivec2 cell) = 0;
  // Null if the world has neither histograms nor agents.
  virtual Statistics* statistics() { return nullptr; }

  virtual std::vector<std::string> brushes() const = 0;
  virtual void draw(const Stroke& stroke) = 0;
  virtual std::vector<std::string> buttons() const { return {}; }
  // Takes a place in `buttons()`.
  virtual void press(std::size_t /*button*/) {}
  // Null if the world cannot be copied as text.
  virtual Clipboard* clipboard() { return nullptr; }
  // Null unless the rules rewrite objects.
  virtual Inspector* inspector() { return nullptr; }

  // The parts of the state that can be read as arrays, such as a field, or one variable of a breed.
  virtual std::vector<std::string> array_names() const { return {}; }
  virtual Array read_array(const std::string& name);
  // `array` must have the shape that `read_array` gives, and values that its type can hold.
  virtual void write_array(const std::string& name, const Array& array);

  // Refuses a name or a format that `export_to` would.
  virtual void check_export(const std::string& name, const Path& file) const = 0;
  virtual void export_to(const std::string& name, const Path& file) = 0;

  virtual void paint(const Canvas& canvas) = 0;
  // Whether the next frame would differ from the last though nothing else had changed.
  virtual bool is_animating() const { return false; }
  // Of the last frame painted, if its colours stand for values.
  virtual std::optional<Legend> legend() const = 0;

 private:
  Parameters parameters_;
  std::shared_ptr<const SceneSource> source_;
};

// The plain engine takes no short cuts. It gives the same bits, and benchmarks are measured against it.
enum class Engine : std::uint8_t { tuned, plain };

// Reads, checks and compiles the scene. Only its parameters may be used until it has been reset.
std::unique_ptr<Simulation> make_simulation(Device& device, const Scene& scene,
                                            Engine engine = Engine::tuned);
// The same, and sets it up at step 0, or where the scene's snapshot stands.
std::unique_ptr<Simulation> open_simulation(Device& device, const Scene& scene,
                                            Engine engine = Engine::tuned);

}  // namespace myxo
