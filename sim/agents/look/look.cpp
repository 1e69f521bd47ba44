#include "sim/agents/look/look.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <utility>

namespace myxo::agents {
namespace {

// An agent that is at least this many pixels long is drawn as a dart, and a shorter one as a point.
constexpr double shortest_shape = 4;

ViewTransform transform_of(const View& view) {
  const glm::dvec2 corner = view.to_world({0, 0});
  const glm::ivec2 cell = glm::floor(corner);
  const glm::vec2 rest = corner - glm::dvec2(cell);
  return {view.pixels.width,
          view.pixels.height,
          cell.x,
          cell.y,
          rest.x,
          rest.y,
          static_cast<float>(view.cells_per_pixel)};
}

}  // namespace

Look::Look(Device& device, const Model& model, const Parameters& parameters)
    : device_(device),
      model_(model),
      parameters_(parameters),
      histogram_(device.buffer((level_bins + 1) * sizeof(std::uint32_t))),
      levels_(device.buffer(model.planes.visible().size() * sizeof(glm::vec2))),
      program_(device.compile(Source("sim/agents/look/resample.cl").include("sim/agents/look/paint.cl"))) {}

// The palette has a ramp of colours for each field, with its brightness in w. Then comes a colour for each
// layer, with the layer's full amount in w, and then the colours of the walls and the ground.
void Look::update_palette() {
  std::vector<Value> values(parameters_.all().size());
  std::ranges::transform(parameters_.all(), values.begin(), &Parameter::value);
  if (values == painted_values_) return;
  painted_values_ = std::move(values);
  was_edited_ = true;

  const auto colour = [&](const std::string& name) { return parameters_.get<Colour>(name).linear(); };
  std::vector<glm::vec4> palette;
  for (const PlaneInfo& field : model_.planes.fields()) {
    const glm::vec3 faint = colour(field.name + ".haze");
    const glm::vec3 strong = colour(field.name + ".colour");
    for (int i = 0; i < ramp_length; ++i) {
      palette.emplace_back(blend_perceptually(faint, strong, static_cast<float>(i) / (ramp_length - 1)),
                           parameters_.number(field.name + ".brightness"));
    }
  }
  for (const PlaneInfo& layer : model_.planes.layers())
    palette.emplace_back(colour(layer.name + ".colour"), parameters_.number(layer.name + ".brush"));
  palette.emplace_back(colour("view.wall"), 1);
  palette.emplace_back(colour("view.ground"), 1);
  device_.resize(palette_, palette.size() * sizeof(glm::vec4));
  palette_.write(palette);
}

void Look::update_level(const Plane& plane, int slot, float adaptation) {
  // The lit style lets its brightest part burn out; the plain one is to show nearly every value.
  const float share = is_plain() ? 0.995F : 0.85F;
  histogram_.fill(0);
  sample_levels_.launch(Range::plane(level_samples, level_samples), *plane.buffer,
                        static_cast<int>(plane.type), plane.first, plane.width, plane.height, plane.pitch,
                        sample_box_, histogram_);
  adapt_level_.launch({.group_x = 1}, histogram_, share, adaptation, levels_, slot);
}

void Look::resample(const Plane& plane, int slot, const ViewTransform& view, bool economy) {
  const bool smooth = !is_plain();
  const bool curved = smooth && view.cells_per_pixel < (economy ? 0.2F : 0.7F);
  // A box one cell wide blends between neighbours, and one a pixel wide leaves the cells crisp.
  // Blending is much the cheaper, and hardly shimmers until a pixel spans a cell and a half.
  const bool blends = smooth && view.cells_per_pixel < (economy ? 1.5F : 1.0F);
  const float box = blends ? 1 : view.cells_per_pixel;
  (curved ? magnify_ : average_)
      .launch(Range::plane(view.width, view.height), *plane.buffer, static_cast<int>(plane.type), plane.first,
              plane.width, plane.height, plane.pitch, view, box, resampled_, slot);
}

void Look::draw_patches(World& world, const ViewTransform& view, const Buffer& light) const {
  LaunchInfo launch = world.state.launch_over(patches, RandomStream::of(Purpose::colour, patches));
  launch.count = view.height;
  const int is_smooth = parameters_.get<bool>("view.smooth") ? 1 : 0;
  world.runner().paint(model_.patch_colour.value(), Range::plane(view.width, view.height), launch,
                       {{"palette", palette_}, {"view", view}, {"is_smooth", is_smooth}, {"light", light}});
}

// Returns whether any breed was drawn as shapes.
bool Look::draw_agents(World& world, const ViewTransform& view, bool economy) {
  const Grid& grid = world.state.planes.grid();
  const double pixels_in_world =
      static_cast<double>(grid.width) * grid.height / std::pow(view.cells_per_pixel, 2);
  bool any_shapes = false;
  for (int breed = 0; breed < std::ssize(model_.breeds); ++breed) {
    const std::string& name = model_.breeds[breed].name;
    const double brightness = parameters_.number(name + ".brightness");
    const double length = std::min(parameters_.get<double>(name + ".size") / view.cells_per_pixel, 200.0);
    const bool shapes = length >= shortest_shape;
    // In the plain style, agents drawn as points would change the colours that stand for values.
    if (brightness == 0 || world.state.populations[breed].count() == 0 || (is_plain() && !shapes)) continue;
    any_shapes |= shapes;

    // A breed gives the same total light, however many agents it has and however large the frame is.
    const double agents_a_pixel = world.state.populations[breed].count() / pixels_in_world;
    const double share = std::min(1.0, (economy ? 1 : 6) / agents_a_pixel);
    const double gain =
        shapes ? 0.9 : std::min(0.02 / (agents_a_pixel * share), 0.6 * std::max(1.0, length * length / 2));
    const Parameter* colour = parameters_.find(name + ".colour");
    const glm::vec3 light = colour != nullptr ? std::get<Colour>(colour->value).linear() : glm::vec3(1);
    const AgentStyle style{light.x,
                           light.y,
                           light.z,
                           static_cast<float>(gain * (shapes ? 1 : brightness)),
                           static_cast<float>(shapes ? length : 0),
                           economy ? 0 : 1,
                           static_cast<unsigned>(share * UINT32_MAX)};
    LaunchInfo launch = world.state.launch_over(breed, RandomStream::of(Purpose::colour, breed));
    // Where few are drawn, reading all the others would take most of the time.
    const Buffer none;
    const Buffer& thinned = share < 0.1 ? world.state.populations[breed].thinned(style.share) : none;
    if (!thinned.empty()) launch.count = (thinned.size() / sizeof(std::uint32_t)) - 1;
    world.runner().paint(
        model_.breeds[breed].colour, Range::line(launch.count), launch,
        {{"palette", palette_}, {"view", view}, {"style", style}, {"splats", splats_}, {"thinned", thinned}});
  }
  return any_shapes;
}

float Look::afterglow_memory(const World& world, const Canvas& canvas) const {
  if (model_.breeds.empty() || canvas.view != last_view_ || is_plain()) return 0;
  if (world.state.step != last_step_) return parameters_.number("view.afterglow");
  return was_edited_ ? 0 : 1;
}

void Look::draw_arrows(const Planes& planes, const ViewTransform& view, const Buffer& light) const {
  if (model_.planes.fields().empty() || parameters_.choice("view.arrows") == 0) return;
  const int shown = parameters_.choice("view.field");
  const double least_spacing = std::max(18, view.height / 48) * static_cast<double>(view.cells_per_pixel);
  const int spacing = static_cast<int>(std::exp2(std::max(0.0, std::ceil(std::log2(least_spacing)))));
  paint_arrows_.launch(Range::plane(view.width, view.height), planes.fields,
                       shown < model_.planes.count(PlaneKind::field) ? shown : 0, planes.closed,
                       planes.grid(), view, parameters_.choice("view.arrows") - 1, spacing, light);
}

void Look::paint(World& world, const Canvas& canvas) {
  const ViewTransform view = transform_of(canvas.view);
  const std::span<const PlaneInfo> planes = model_.planes.visible();
  const std::size_t pixels = static_cast<std::size_t>(view.width) * view.height;
  device_.resize(resampled_, planes.size() * pixels * sizeof(float));
  device_.resize(splats_, 3 * pixels * sizeof(std::uint32_t));
  device_.resize(afterglow_, pixels * sizeof(glm::vec4));
  update_palette();

  // Levels adapt to the world within about a second, but only while it is stepping.
  const bool plain = is_plain();
  const bool locked = parameters_.get<bool>("view.lock_levels");
  const bool follows = world.state.step != last_step_ && !locked;
  const int box = plain ? 1 : static_cast<int>(std::clamp(view.cells_per_pixel, 1.0F, 24.0F));
  if (std::exchange(sample_box_, box) != box && !locked) levels_known_ = false;
  const float adaptation = !levels_known_ || plain != levels_are_plain_ ? 1
                           : follows                                    ? 1 - std::exp(-2 * canvas.seconds)
                                                                        : 0;
  const int shown = parameters_.choice("view.field");
  const bool coloured = !plain && model_.patch_colour;
  if (coloured) draw_patches(world, view, canvas.light);
  for (int slot = 0; slot < std::ssize(planes); ++slot) {
    const PlaneKind kind = planes[slot].kind;
    const Plane plane = world.state.planes.plane(planes[slot]);
    const bool is_walls = kind == PlaneKind::walls;
    if (adaptation > 0 && (plain || (kind == PlaneKind::field && !coloured)))
      update_level(plane, slot, adaptation);
    const bool is_seen = is_walls ? world.state.planes.grid().has_walls != 0 : !plain && !coloured;
    if (is_seen || (plain && slot == shown)) resample(plane, slot, view, canvas.economy);
  }

  const bool shapes = draw_agents(world, view, canvas.economy);
  const float memory = afterglow_memory(world, canvas);
  const Blend blend{
      .fields = model_.planes.count(PlaneKind::field),
      .layers = model_.planes.count(PlaneKind::layer),
      .has_agents = model_.breeds.empty() ? 0 : 1,
      .is_coloured = coloured ? 1 : 0,
      .shown = shown,
      .logarithmic = parameters_.choice("view.scale"),
      .memory = shapes ? 0 : memory,
      .shapes = shapes ? 1.0F : 0.0F,
      .relief = model_.planes.fields().empty() || canvas.economy ? 0 : parameters_.number("view.relief")};
  (plain ? paint_plain_ : paint_lit_)
      .launch(Range::plane(view.width, view.height), resampled_, levels_,
              plain ? canvas.colour_map : palette_, splats_, afterglow_, world.state.planes.grid(), view,
              blend, canvas.light);
  draw_arrows(world.state.planes, view, canvas.light);

  last_view_ = canvas.view;
  last_step_ = world.state.step;
  was_edited_ = false;
  levels_known_ = true;
  levels_are_plain_ = plain;
}

std::optional<Legend> Look::legend() const {
  if (!is_plain() || !levels_are_plain_) return std::nullopt;
  const auto ends = levels_.read_one<glm::vec2>(parameters_.choice("view.field"));
  const bool logarithmic = parameters_.choice("view.scale") == 1;
  const double high = ends.y > 0 ? ends.y : 1;
  return Legend{parameters_.get<std::string>("view.field"), logarithmic ? high * 1e-4 : ends.x, high,
                logarithmic};
}

}  // namespace myxo::agents
