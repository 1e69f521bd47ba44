#pragma once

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

struct AgentView {
  AgentTag tag;
  std::string breed;
  glm::dvec2 place{0, 0};  // In cells.
  double heading = 0;      // In degrees, anticlockwise from east.
  std::vector<std::pair<std::string, Value>> state;
};

// Measures, histograms and the tracking of one agent. None of these methods changes the run.
// Each bin of a histogram is a measure, such as "wealth.3". This gives "wealth" for that, and "" for any
// other measure.
inline std::string histogram_of_bin(const std::string& measure) {
  const std::size_t dot = measure.find_last_not_of("0123456789");
  return dot != std::string::npos && measure[dot] == '.' ? measure.substr(0, dot) : "";
}

class Statistics {
 public:
  // Returns one measure, or nothing if computing it alone is no cheaper than Simulation::measures.
  virtual std::optional<double> measure(const std::string& /*name*/) { return std::nullopt; }

  // The names that `histogram` accepts.
  virtual std::vector<std::string> histogram_names() const = 0;
  virtual Histogram histogram(const std::string& name) = 0;

  // Starts to track the agent nearest to `place`, or none if there is none within `reach` cells.
  virtual void track_nearest(glm::dvec2 /*place*/, double /*reach*/) {}
  virtual void stop_tracking() {}
  // Returns nothing once the tracked agent has died, even if a newborn has taken its id.
  virtual std::optional<AgentView> tracked() { return std::nullopt; }

 protected:
  ~Statistics() = default;
};

}  // namespace myxo
