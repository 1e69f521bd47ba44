#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// How many things have a value in each of some equal stretches from `low` to `high`.
struct Histogram {
  double low = 0;
  double high = 0;
  bool is_whole = false;  // The values are whole numbers, and each bar holds as many of them as the next.
  std::string things;     // What is counted, such as "cells".
  std::vector<std::uint64_t> counts;
};

// Names one agent for as long as it lives.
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

// Looks at single parts of a world. None of them changes the run.
class Statistics {
 public:
  // One of the world's measures, if it can be had for less than all of them.
  virtual std::optional<double> measure(const std::string& /*name*/) { return std::nullopt; }

  // What there are histograms of.
  virtual std::vector<std::string> histogram_names() const = 0;
  virtual Histogram histogram(const std::string& name) = 0;

  // Starts to track the agent nearest to `place`, or none if there is none within `reach` cells.
  virtual void track_nearest(glm::dvec2 /*place*/, double /*reach*/) {}
  virtual void stop_tracking() {}
  // Nothing once it has died, even if a newborn has taken its id.
  virtual std::optional<AgentView> tracked() { return std::nullopt; }

 protected:
  ~Statistics() = default;
};

}  // namespace myxo
