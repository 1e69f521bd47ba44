#include "sim/life/life_world.hpp"

#include <glm/common.hpp>

#include "base/text.hpp"
#include "compute/tally.hpp"
#include "sim/files/picture.hpp"
#include "sim/files/words.hpp"
#include "sim/life/engine/cell_array.hpp"
#include "sim/life/engine/placement.hpp"
#include "sim/life/engine/saving.hpp"
#include "sim/life/formats/pattern_file.hpp"
#include "sim/life/formats/picture_cells.hpp"
#include "sim/life/life_parameters.hpp"
#include "sim/parameters/picture_parameters.hpp"
#include "sim/scene/picture_loads.hpp"

namespace myxo::life {
namespace {

// A universe needs two buffers of the pattern's size.
std::uint64_t most_pattern_bytes(const Device& device) {
  return std::min(device.info().memory / 2, device.info().largest_buffer);
}

void check_part(const std::string& name, const Place& place) {
  if (lower_case(name) != "cells")
    throw Error::input(place, fmt::format("a Life world has no '{}'", name), "Its one part is called cells.");
}

void check_states(int highest_state, const Rule& rule, const Place& place) {
  if (highest_state < rule.states) return;
  throw Error::input(place,
                     fmt::format("the pattern has a cell of state {}, and the rule {} has only {} states",
                                 highest_state, rule.name, rule.states));
}

// Words or a picture that the file loads are added to `loads` instead.
std::optional<Pattern> pattern_in(SceneFile& file, std::uint64_t most_bytes, std::vector<Override>& loads) {
  const Setting* written = file.take("life.cells");
  if (const Setting* named = file.take("load.cells")) {
    if (!names_words(named->text()) && !is_picture_file(named->text()))
      return read_pattern(named->path(), most_bytes);
    loads.insert(loads.begin(), {"cells", named->path(), named->place});
  }
  if (written == nullptr) return std::nullopt;
  return parse_pattern(written->text(),
                       {fmt::format("{}:{}: cells", written->place.file, written->place.line)}, most_bytes);
}

}  // namespace

// The rule and the edges may come from four sources, and a later one overrides an earlier: the scene's
// pattern, the scene's settings, a pattern from `--load`, and `--set`.
LifeWorld::LifeWorld(Device& device, SceneFile* file, const Scene& scene, Engine engine)
    : device_(device), engine_(engine), look_(device, parameters()) {
  const std::uint64_t most_bytes = most_pattern_bytes(device);
  std::vector<Override> loads = scene.loads;
  if (file != nullptr) {
    title_ = file->take_text("title", Path(file->place().file).stem());
    about_ = file->take_text("about");
    pattern_ = pattern_in(*file, most_bytes, loads);
  } else {
    pattern_ = scene.pasted ? parse_pattern(*scene.pasted, {scene.name}, most_bytes)
                            : read_pattern(scene.name, most_bytes);
    title_ = pattern_->name.empty() ? Path(scene.name).filename().string() : pattern_->name;
    about_ = pattern_->comment;
  }
  declare_parameters(parameters());
  if (pattern_) adopt_pattern(parameters(), *pattern_);
  add_picture_parameters(parameters(), {"cells"}, false);
  if (file != nullptr) {
    take_picture_sources(*file, parameters());
    file->apply_to(parameters(), [](const std::string& name) { return name; });
  }
  for (const Override& load : loads) check_part(load.name, load.place);
  for (const Override& load : place_loads(loads, {}, parameters())) {
    pattern_ = read_pattern(load.text, most_bytes);
    adopt_pattern(parameters(), *pattern_);
  }
  if (pattern_) drop_soup(parameters());
  parameters().make_values_default();
  for (const Override& setting : scene.settings)
    parameters().set_from_text(setting.name, setting.text, setting.place);
}

std::string LifeWorld::why_no_effect(const Parameter& parameter, const Parameters& values,
                                     Results /*results*/) const {
  if (is_picture_parameter(parameter.name)) return why_picture_has_no_effect(parameter, values);
  if (const std::string& name = parameter.name;
      (name == "seed" || name == "life.density" || name.starts_with("life.soup")) &&
      !pictures_for(values, "cells").empty())
    return "the world starts from words or a picture, and not from a random soup";
  if (parameter.name == "seed" && pattern_)
    return "the world starts from a pattern, and not from a random soup";
  if (parameter.name == "life.soup_size" && values.get<std::string>("life.soup") == "everywhere")
    return "it counts only where life.soup is a disc or a ring";
  return {};
}

void LifeWorld::reset() {
  const Rule chosen = rule();
  const Edges edges = edges_of(parameters());
  const Size size = parameters().get<Size>("world.size");
  Box home = Box::centred(size.width, size.height);
  const std::optional<Pattern> pictured = pattern_from_pictures(parameters(), home);
  const std::optional<Pattern>& start = pictured ? pictured : pattern_;
  Box placed = pictured ? pictured->box : Box{};
  if (pattern_ && !pictured) {
    check_states(pattern_->highest_state, chosen, pattern_->place);
    placed = place_pattern(*pattern_, edges, home);
    if (edges.x == Edge::open) home.left += placed.left + (placed.width / 2);
    if (edges.y == Edge::open) home.top += placed.top + (placed.height / 2);
  }
  // A universe allocates its second buffer only when it steps, so the old one can be kept until the new one
  // is complete.
  const std::uint64_t released = universe_ ? universe_->release_spare() : 0;
  const Box board = board_around(start ? placed : home, edges, home);
  require_room(device_, board, planes_for(chosen.states), released);
  auto fresh =
      std::make_unique<Universe>(device_, chosen, edges, board, start ? start->generation : 0, engine_);
  if (start) {
    fresh->add(start->cells, placed.left, placed.top);
  } else {
    fresh->fill_with_soup(soup_of(parameters()), home);
  }
  adopt(std::move(fresh), home);
}

void LifeWorld::save(StateWriter& writer) {
  save_world(writer, *universe_, home_);
}

void LifeWorld::restore(StateReader& reader) {
  SavedWorld saved = load_world(reader, device_, engine_, universe_.get());
  adopt(std::move(saved.universe), saved.home);
}

void LifeWorld::adopt(std::unique_ptr<Universe> fresh, const Box& home) {
  universe_ = std::move(fresh);
  home_ = home;
  look_.clear_history();
}

Universe& LifeWorld::universe() {
  if (parameters().get<std::string>("life.rule") != universe_->rule().name) universe_->change_rule(rule());
  return *universe_;
}

Region LifeWorld::bounds() const {
  const Edges edges = universe_->board().edges();
  const glm::dvec2 beyond(edges.x == Edge::open ? HUGE_VAL : 0, edges.y == Edge::open ? HUGE_VAL : 0);
  return {-beyond, glm::dvec2(home_.width, home_.height) + beyond};
}

Region LifeWorld::contents() {
  const Box box = universe_->census().box.empty() ? home_ : universe_->census().box;
  return {{box.left - home_.left, box.top - home_.top}, {box.right() - home_.left, box.bottom() - home_.top}};
}

std::vector<Measure> LifeWorld::measures() {
  const auto& [population, box] = universe_->census();
  return {{"population", static_cast<double>(population)},
          {"width", static_cast<double>(box.width)},
          {"height", static_cast<double>(box.height)}};
}

std::uint64_t LifeWorld::hash() {
  return combine_hash(combine_hash(0, steps_done()), universe_->board().hash());
}

std::vector<Measure> LifeWorld::probe(glm::ivec3 cell) {
  const auto [low, high] = bounds();
  if (cell.x < low.x || cell.y < low.y || cell.x >= high.x || cell.y >= high.y) return {};
  return {{"state",
           static_cast<double>(universe_->read({home_.left + cell.x, home_.top + cell.y, 1, 1}).at(0, 0))}};
}

void LifeWorld::draw(const Stroke& stroke) {
  stroke.check_range();
  if (!stroke.erase || !stroke.brush.empty()) check_part(stroke.brush, {});
  universe_->draw(stroke, origin());
}

std::vector<std::string> LifeWorld::array_names() const {
  return {cell_array_name};
}

Array LifeWorld::read_array(const std::string& name) {
  if (name != cell_array_name) throw unknown_array(name, array_names());
  return read_cell_array(*universe_, home_);
}

void LifeWorld::write_array(const std::string& name, const Array& array) {
  if (name != cell_array_name) throw unknown_array(name, array_names());
  const Cells cells = cells_from_array(array, size(), rule());
  universe().replace(cells, home_.left, home_.top);
}

void LifeWorld::check_export(const std::string& name, const Path& file) const {
  check_part(name, {fmt::format("--export {}={}", name, file.string())});
  check_pattern_output(file, rule());
}

void LifeWorld::export_to(const std::string& name, const Path& file) {
  check_export(name, file);
  write_pattern(universe().pattern(), file);
}

void LifeWorld::paint(const Canvas& canvas) {
  Overlay aimed;
  if (stamp_ && aim_) {
    const glm::i64vec2 corner = corner_of(stamp_->board().box(), *aim_);
    aimed = {&stamp_->board(), corner.x, corner.y};
  }
  look_.paint(*universe_, aimed, origin(), bounds(), canvas);
}

std::string LifeWorld::copy() {
  constexpr std::uint64_t most_cells = 20'000'000;
  if (const std::uint64_t population = universe_->census().population; population > most_cells) {
    throw Error::input(
        {}, fmt::format("the pattern has {} cells, and up to {} can be copied", population, most_cells),
        "`myxo run` with --export writes any number.");
  }
  return to_rle(universe().pattern());
}

std::string LifeWorld::paste(std::string text, const Place& place) {
  Pattern pasted = parse_pattern(std::move(text), place, most_pattern_bytes(device_));
  if (pasted.box.empty()) throw Error::input(place, "the pattern has no cells");
  const Rule own = rule();
  check_states(pasted.highest_state, own, place);
  stamp_ = Stamp(device_, std::move(pasted.cells), pasted.highest_state);
  if (!pasted.rule || pasted.rule->name == own.name) return {};
  return fmt::format("The pattern is meant for the rule {}, and this world's is {}.", pasted.rule->name,
                     own.name);
}

glm::i64vec2 LifeWorld::corner_of(const Box& box, glm::dvec2 place) const {
  const glm::dvec2 corner = glm::round(place - glm::dvec2(box.width, box.height) / 2.0);
  return origin() + glm::i64vec2(glm::clamp(corner, -1e18, 1e18));
}

std::string LifeWorld::stamp_text() const {
  const std::string text = to_rle(stamp_.value().pattern());
  // The comments say where the pattern lay, which means nothing for a stamp.
  return text.substr(text.find("x = "));
}

void LifeWorld::stamp(const std::string& text, glm::dvec2 place) {
  const Pattern pattern = parse_pattern(text, {"the stamp"}, most_pattern_bytes(device_));
  check_states(pattern.highest_state, universe().rule(), {});
  const glm::i64vec2 corner = corner_of(pattern.box, place);
  universe_->add(pattern.cells, corner.x, corner.y);
}

}  // namespace myxo::life
