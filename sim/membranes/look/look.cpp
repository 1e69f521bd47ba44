#include "sim/membranes/look/look.hpp"

#include "sim/membranes/engine/tree.h"

namespace myxo::membranes {
namespace {

// A step takes as long to show as the last one lasted, but no more seconds than this.
constexpr float longest_step = 1.4F;

}  // namespace

void Look::start_afresh() {
  dish_.forget();
  map_.forget();
  step_.reset();
  view_ = {};
  clock_ = 0;
}

bool Look::is_animating() const {
  return step_ && seconds_ < longest_step;
}

void Look::follow(const Sitting& sitting) {
  const std::uint64_t step = sitting.colony.steps_done();
  const double seed = parameters_.number("seed");
  if (step_ == step && seed_ == seed) return;
  const bool was_dish = std::exchange(is_dish_, Dish::suits(sitting.colony.tree()));
  if (std::exchange(seed_, seed) != seed || !is_dish_) dish_.forget();
  if (is_dish_) map_.forget();
  const bool is_first = !std::exchange(step_, std::nullopt);
  const bool moves = is_dish_ && dish_.follow(sitting, std::bit_cast<std::uint64_t>(seed));
  has_divided_ = !is_dish_ && map_.follow(sitting) && !was_dish && sitting.colony.tree_before() != nullptr;
  step_ = step;

  duration_ = std::min(seconds_, longest_step);
  seconds_ = is_first ? longest_step : 0;
  fades_ = !is_first && !moves;
  std::swap(picture_, old_picture_);
  shot_.reset();
  dyed_as_.clear();
}

Shot Look::shot_of(const View& view) const {
  const glm::dvec2 middle = in_radii(view.centre);
  const glm::vec2 coarse(middle);
  const glm::vec2 fine(middle - glm::dvec2(coarse));
  const bool is_plain = parameters_.get<std::string>("view.style") == "plain";
  const glm::vec3 ground = parameters_.get<Colour>("view.ground").linear();
  return {.width = view.pixels.width,
          .height = view.pixels.height,
          .x = coarse.x,
          .y = coarse.y,
          .fine_x = fine.x,
          .fine_y = fine.y,
          .pixel = static_cast<float>(view.cells_per_pixel / skin_radius),
          .progress = seconds_ < duration_ ? glm::smoothstep(0.0F, duration_, seconds_) : 1,
          .clock = is_dish_ && !is_plain ? clock_ : 0,
          .phase = static_cast<float>(std::fmod(seed_ * 0.618, 1)),
          .smallest_with_specks = 8,
          .is_plain = is_plain ? 1 : 0,
          .chosen = nobody,
          .ground_red = ground.x,
          .ground_green = ground.y,
          .ground_blue = ground.z};
}

std::string Look::dye_settings() const {
  std::string settings;
  for (const char* name : {"colour_by", "object", "neutral", "plus", "minus", "style", "colour_map"})
    settings += to_text(parameters_.at(fmt::format("view.{}", name)).value) + '\n';
  return settings;
}

void Look::paint(const Sitting& sitting, const Canvas& canvas) {
  follow(sitting);
  clock_ += canvas.seconds;
  seconds_ += canvas.seconds;
  if (std::string settings = dye_settings(); settings != dyed_as_) {
    dyes_.mix(sitting, canvas.colour_map);
    if (is_dish_) dish_.dye(dyes_);
    dyed_as_ = std::move(settings);
    shot_.reset();
  }

  Shot shot = shot_of(canvas.view);
  const bool pinches =
      has_divided_ && static_cast<float>(sitting.colony.tree().count) * shot.pixel * shot.pixel < 0.15F;
  // The fade is over while daughters have hardly begun to part.
  const float faded = std::min(shot.progress * (pinches ? 6.0F : 1.0F), 1.0F);
  // A map whose membranes are too small to be seen dividing is painted only once for a step.
  if (!is_dish_ && !pinches) shot.progress = 1;
  if (sitting.chosen) shot.chosen = sitting.colony.tree().membranes.read_one<Membrane>(*sitting.chosen).turn;
  const std::uint32_t pixels = shot.width * shot.height;
  if (shot_ != shot) {
    device_.resize(picture_, pixels * sizeof(glm::vec4));
    is_dish_ ? dish_.paint(shot, dyes_, picture_) : map_.paint(sitting, shot, dyes_, picture_);
    shot_ = shot;
  }

  fades_ = std::exchange(view_, canvas.view) == canvas.view && fades_ && faded < 1 &&
           old_picture_.size() == picture_.size();
  if (!fades_) return canvas.light.copy_from(picture_);
  if (fade_.name().empty()) fade_ = device_.compile(look_kernels).kernel("fade_between");
  fade_.launch(Range::line(pixels), old_picture_, picture_, pixels, faded, canvas.light);
}

std::optional<std::uint32_t> Look::position_at(const Sitting& sitting, glm::dvec2 place) {
  follow(sitting);
  if (is_dish_) return dish_.position_at(in_radii(place));
  // Membranes that the picture cannot tell apart are not told apart here, so a click never falls between
  // them.
  Shot shot = shot_of({{1, 1}, place, view_.cells_per_pixel});
  shot.progress = 1;
  return map_.position_in(shot);
}

std::optional<std::uint32_t> Look::heir_of(const Tree& tree, std::uint32_t position) {
  Buffer heir = device_.buffer_of(std::vector<std::uint32_t>{nobody});
  device_.compile(look_kernels)
      .kernel("find_heir")
      .launch(Range::line(tree.positions), tree.membranes, tree.charges, tree.positions, position, heir);
  const auto found = heir.read_one<std::uint32_t>();
  return found == nobody ? std::nullopt : std::optional(found);
}

}  // namespace myxo::membranes
