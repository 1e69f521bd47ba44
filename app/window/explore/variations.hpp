#pragma once

#include <deque>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "app/window/explore/variant.hpp"
#include "app/window/session/session.hpp"

namespace myxo {

// Small worlds that run side by side, each with a few parameters changed at random. The first is the parent
// of the others. While they are open, the scene's own world waits.
class Variations {
 public:
  Variations(Device& device, Session& session, bool interop);

  bool is_open() const { return !variants_.empty(); }
  // A failure becomes a message.
  void set_open(bool open);
  // Follows the scene's parameters, and takes one frame's steps if the window is playing. Returns how many.
  std::uint64_t advance();

  std::deque<Variant>& variants() { return variants_; }
  // The number of worlds along each side of the grid.
  int side() const { return static_cast<int>(settings_.get<std::int64_t>("side")); }
  // Makes this one the parent of a new generation.
  void breed(std::size_t variant);
  bool can_go_back() const { return !ancestors_.empty(); }
  void go_back();
  // Restarts the scene with this one's parameters, as one edit, and closes the variations.
  void adopt(std::size_t variant);

  // "spread" and "side", in a table so that they get the same widgets as any parameter.
  const Parameters& settings() const { return settings_; }
  void set(const std::string& name, const std::string& text);
  bool is_locked(const std::string& name) const { return locked_.contains(name); }
  void toggle_lock(const std::string& name);

 private:
  std::vector<Mutations> present_generation() const;
  // Starts a world for each of these, and fills the grid with children of the first.
  void start(std::vector<Mutations> generation);

  Device& device_;
  Session& session_;
  bool interop_;
  Parameters settings_;
  std::set<std::string> locked_{"seed"};
  std::mt19937 random_{std::random_device()()};
  std::deque<Variant> variants_;
  std::vector<std::vector<Mutations>> ancestors_;  // The earlier generations, with the latest last.
  StepBudget budget_;
  const SceneSource* source_ = nullptr;  // That of the simulation of which the variants are copies.
  std::uint64_t revision_ = 0;
  std::uint64_t rewrite_count_ = 0;
};

}  // namespace myxo
