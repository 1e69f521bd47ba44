#pragma once

#include "sim/interfaces/statistics.hpp"
#include "sim/life/engine/stamp.hpp"
#include "sim/life/look/look.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo::life {

// The Simulation of Life and its relatives. It starts from a pattern, or else from a soup.
class LifeWorld final : public Simulation, Clipboard, Statistics {
 public:
  // `file` is null if the scene is a pattern. There is no world until the first reset.
  LifeWorld(Device& device, SceneFile* file, const Scene& scene, Engine engine);

  const std::string& title() const override { return title_; }
  const std::string& about() const override { return about_; }

  std::string why_no_effect(const Parameter& parameter, const Parameters& values,
                            Results results) const override;

  void reset() override;
  void step(std::uint64_t count) override { universe().step(count); }
  std::uint64_t steps_done() const override { return universe_->generation(); }
  std::string_view step_name() const override { return "Generation"; }
  void save(StateWriter& writer) override;
  void restore(StateReader& reader) override;

  Size size() const override { return {static_cast<int>(home_.width), static_cast<int>(home_.height)}; }
  Region bounds() const override;
  Region contents() override;
  glm::i64vec2 origin() const override { return {home_.left, home_.top}; }

  std::vector<Measure> measures() override;
  std::optional<Measure> headline() override { return measures().front(); }
  std::uint64_t hash() override;
  std::vector<Measure> probe(glm::ivec3 cell) override;
  Statistics* statistics() override { return this; }

  std::vector<std::string> brushes() const override { return {"cells"}; }
  void draw(const Stroke& stroke) override;
  Clipboard* clipboard() override { return this; }

  std::vector<std::string> array_names() const override;
  Array read_array(const std::string& name) override;
  void write_array(const std::string& name, const Array& array) override;

  void check_export(const std::string& name, const Path& file) const override;
  void export_to(const std::string& name, const Path& file) override;

  void paint(const Canvas& canvas) override;
  std::optional<Legend> legend() const override { return look_.legend(); }

 private:
  std::string copy() override;
  std::string paste(std::string text, const Place& place) override;
  bool has_stamp() const override { return stamp_.has_value(); }
  void turn() override { stamp_ = stamp_.value().turned(); }
  void flip() override { stamp_ = stamp_.value().flipped(); }
  void aim(std::optional<glm::dvec2> place) override { aim_ = place; }
  std::string stamp_text() const override;
  void stamp(const std::string& text, glm::dvec2 place) override;

  std::vector<std::string> histogram_names() const override { return {"neighbours"}; }
  Histogram histogram(const std::string& /*name*/) override {
    return {0, 9, true, "live cells", universe_->board().count_by_neighbours()};
  }

  void adopt(std::unique_ptr<Universe> fresh, const Box& home);
  // The world's cell at the corner of a stamp that is centred on `place`.
  glm::i64vec2 corner_of(const Box& box, glm::dvec2 place) const;
  Rule rule() const { return Rule::parse(parameters().get<std::string>("life.rule")); }
  // Returns the universe, after giving it the rule that the parameter holds.
  Universe& universe();

  Device& device_;
  Engine engine_;
  std::string title_;
  std::string about_;
  std::optional<Pattern> pattern_;
  std::unique_ptr<Universe> universe_;
  Box home_;  // What the camera frames at zoom 1. Along a bounded axis, it is the whole world.
  Look look_;
  std::optional<Stamp> stamp_;
  std::optional<glm::dvec2> aim_;
};

}  // namespace myxo::life
