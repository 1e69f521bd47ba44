#pragma once

#include "sim/interfaces/curve.hpp"
#include "sim/simulation.hpp"

namespace myxo {

// Counts of values in bins of equal width from `low` to `high`.
struct Histogram {
  double low = 0;
  double high = 0;
  bool is_whole = false;  // The values are whole numbers, and every bin spans equally many of them.
  std::string things;     // What is counted, such as "cells".
  std::vector<std::uint64_t> counts;
};

// Identifies one agent for as long as it lives.
struct AgentTag {
  int breed = 0;
  std::uint32_t id = 0;

  bool operator==(const AgentTag&) const = default;
};

// An agent, or else a blob of a field, such as a creature. The field's name then stands for the breed.
struct AgentView {
  AgentTag tag;
  std::string breed;
  glm::dvec2 place{0, 0};  // In cells.
  double heading = 0;      // In degrees, anticlockwise from east.
  std::vector<std::pair<std::string, Value>> state;
  double radius = 0;          // Only a blob has one.
  glm::dvec2 velocity{0, 0};  // Of a blob, in cells for each step.
  std::optional<double> z;

  bool is_blob() const { return radius > 0; }
};

// Each bin of a histogram is a measure, such as "wealth.3". This gives "wealth" for that, and "" for any
// other measure.
inline std::string histogram_of_bin(const std::string& measure) {
  const std::size_t dot = measure.find_last_not_of("0123456789");
  return dot != std::string::npos && measure[dot] == '.' ? measure.substr(0, dot) : "";
}

// Measures, histograms, curves and the tracking of one agent. None of these methods changes the run.
class Statistics {
 public:
  // Returns one measure, or nothing if computing it alone is no cheaper than Simulation::measures.
  virtual std::optional<double> measure(const std::string& /*name*/) { return std::nullopt; }

  // The names that `histogram` accepts.
  virtual std::vector<std::string> histogram_names() const = 0;
  virtual Histogram histogram(const std::string& name) = 0;

  // The names that `curve` accepts.
  virtual std::vector<std::string> curve_names() const { return {}; }
  // `values` is the world's table of parameters, or a copy with other values. A fault throws an Error.
  virtual Curve curve(const std::string& /*name*/, const Parameters& /*values*/) { return {}; }
  // The colours that the model gives to the rows and columns of an array parameter, if it gives any.
  virtual std::vector<Colour> index_colours(const std::string& /*parameter*/) { return {}; }

  // Starts to track the agent nearest to `place`. If there is none within `reach` cells, it takes a blob of a
  // field that is as near, or else nothing.
  virtual void track_nearest(glm::dvec2 /*place*/, double /*reach*/) {}
  // In three dimensions, starts to track the agent that is seen nearest to a ray, within an angle of this
  // tangent.
  virtual void track_along(const Ray& /*ray*/, double /*tangent*/) {}
  // Starts to track the blob of this field that is nearest to `place`, however far away.
  virtual void track_blob(const std::string& /*field*/, glm::dvec2 /*place*/) {}
  virtual void stop_tracking() {}
  // Returns nothing once the tracked agent has died, even if a newborn has taken its id.
  virtual std::optional<AgentView> tracked() { return std::nullopt; }

 protected:
  ~Statistics() = default;
};

}  // namespace myxo
