#pragma once

#include <map>

#include "sim/simulation.hpp"
#include "studio/script/timeline.hpp"

namespace myxo {

// A script counts steps in doubles, which hold every whole number up to here.
inline constexpr double latest_step = 9e15;

// Of a parameter that changes the run from the next step on.
struct Change {
  std::string name;
  Value value;
};

struct Drag {
  Stroke stroke;
  bool goes_on = false;  // From where the last one ended, with the same brush and without lifting it.
};

struct Press {
  std::string button;
};

struct Stamping {
  std::size_t pattern = 0;  // A place among the take's patterns.
  glm::dvec2 place{0, 0};
};

// Something that was done to the world.
struct Action {
  std::variant<Change, Drag, Press, Stamping> what;
  std::uint64_t step = 0;
  int line = 0;  // In the take's file, if it came from there.
};

// What a parameter of the view became. Frames are finer than steps, so the step may have a fraction.
struct Sample {
  double step = 0;
  Value value;
};

// How fast the steps passed, from this one on.
struct Pace {
  double step = 0;
  double steps_a_second = 0;
};

// The log of a run. Each list is in the order of its steps.
struct Take {
  std::uint64_t first_step = 0;  // A Life pattern may begin at any generation.
  std::uint64_t last_step = 0;
  std::vector<Action> actions;
  std::vector<std::string> patterns;
  std::map<std::string, std::vector<Sample>> view;
  std::vector<Pace> paces;
  std::string file;

  bool empty() const { return last_step == 0 && actions.empty() && view.empty(); }
};

struct Script {
  Take take;
  Timeline timeline;
  // What the scene's files said of them.
  std::size_t fingerprint = 0;
  std::uint64_t written_last_step = 0;
  bool file_has_take = false;
  bool file_has_timeline = false;
};

// Whether the second table differs in a parameter that only a reset reads.
bool needs_restart(const Parameters& before, const Parameters& after);

// The [take] and [timeline] of the simulation's scene. A mistake is an Error at its line.
Script read_script(const Simulation& simulation);
// Equal for scenes whose takes and timelines are written alike, and 0 for one that has neither.
std::size_t fingerprint_of_script(const SceneSource& source);
// Refuses a brush, a button or a stamp that the world does not have.
void check_take(const Take& take, Simulation& simulation);

// Tables of TOML, to go at the end of a scene file.
std::string to_toml(const Take& take);
std::string to_toml(const Timeline& timeline);

}  // namespace myxo
