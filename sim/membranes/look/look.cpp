#include "sim/membranes/look/look.hpp"

namespace myxo::membranes {
namespace {

// A step is animated for as long as the previous step was on screen, but for at most this many seconds.
constexpr float longest_step = 1.4F;

}  // namespace

void Look::clear_history() {
  packing_painter_.forget();
  treemap_painter_.forget();
  dots_.forget();
  arrows_.forget();
  step_.reset();
  view_ = {};
  clock_ = 0;
}

bool Look::is_animating() const {
  return step_ && seconds_ < longest_step;
}

void Look::follow(const Subject& subject) {
  const std::uint64_t step = subject.computation.steps_done();
  const double seed = parameters_.number("seed");
  if (step_ == step && seed_ == seed && measures_ == subject.measures) return;
  measures_ = subject.measures;
  const Arrangement arrangement(subject.system);
  if (step <= step_) arrows_.forget();
  const bool was_packed = std::exchange(is_packed_, PackingPainter::suits(subject.computation.tree()));
  if (std::exchange(seed_, seed) != seed || !is_packed_) packing_painter_.forget();
  if (is_packed_) treemap_painter_.forget();
  const bool is_first = !std::exchange(step_, std::nullopt);
  const bool moves =
      is_packed_ && packing_painter_.follow(subject, arrangement, std::bit_cast<std::uint64_t>(seed));
  has_divided_ = !is_packed_ && treemap_painter_.follow(subject) && !was_packed &&
                 subject.computation.tree_before() != nullptr;
  if (is_packed_ && arrangement.has_dots()) dots_.follow(subject, arrangement);
  if (is_packed_) arrows_.follow(subject, arrangement, dots_);
  step_ = step;

  duration_ = std::min(seconds_, longest_step);
  seconds_ = is_first ? longest_step : 0;
  fades_ = !is_first && !moves;
  std::swap(picture_, old_picture_);
  frame_.reset();
  colour_settings_.clear();
}

Frame Look::frame_for(const View& view) const {
  const glm::dvec2 middle = in_radii(view.centre);
  const glm::vec2 coarse(middle);
  const glm::vec2 fine(middle - glm::dvec2(coarse));
  const bool is_plain = parameters_.get<std::string>("view.style") == "plain";
  const glm::vec3 background = parameters_.get<Colour>("view.ground").linear();
  return {.width = view.pixels.width,
          .height = view.pixels.height,
          .x = coarse.x,
          .y = coarse.y,
          .fine_x = fine.x,
          .fine_y = fine.y,
          .pixel = static_cast<float>(view.cells_per_pixel / skin_radius),
          .progress = seconds_ < duration_ ? glm::smoothstep(0.0F, duration_, seconds_) : 1,
          .clock = is_packed_ && !is_plain ? clock_ : 0,
          .phase = static_cast<float>(std::fmod(seed_ * 0.618, 1)),
          .smallest_with_specks = 8,
          .is_plain = is_plain ? 1 : 0,
          .chosen = no_membrane,
          .background_red = background.x,
          .background_green = background.y,
          .background_blue = background.z};
}

std::string Look::colour_settings() const {
  std::string settings;
  for (const char* name :
       {"colour_by", "object", "neutral", "plus", "minus", "style", "colour_map", "labels"})
    settings += to_text(parameters_.at(fmt::format("view.{}", name)).value) + '\n';
  const Legend of_dots = dots_.legend().value_or(Legend{});
  for (const auto& [name, colour] : of_dots.key) settings += colour.text();
  return settings;
}

std::optional<Legend> Look::legend() const {
  const std::optional<Legend> of_dots = colouring_.shows_charges() ? dots_.legend() : std::nullopt;
  return of_dots ? of_dots : colouring_.legend();
}

void Look::paint_marks(const Frame& frame, const std::vector<SeenMembrane>& membranes) {
  std::vector<Mark> marks;
  dots_.add_marks(marks, membranes, frame);
  arrows_.add_marks(marks, membranes, frame);
  if (marks.empty()) return;
  std::vector<glm::vec3> circles(marks.size());
  std::ranges::transform(marks, circles.begin(), [](const Mark& it) {
    return glm::vec3((it.x + it.end_x) / 2, (it.y + it.end_y) / 2,
                     (std::hypot(it.end_x - it.x, it.end_y - it.y) / 2) + it.radius + 1.5F);
  });
  mark_tiles_.sort(device_, frame, circles);
  device_.upload(marks_, marks);
  if (paint_marks_.name().empty())
    paint_marks_ = device_.compile("sim/membranes/look/marks.cl").kernel("paint_marks");
  paint_marks_.launch(Range::plane(frame.width, frame.height), marks_, mark_tiles_.starts, mark_tiles_.listed,
                      frame, picture_);
}

void Look::paint(const Subject& subject, const Canvas& canvas) {
  follow(subject);
  clock_ += canvas.seconds;
  seconds_ += canvas.seconds;
  if (std::string settings = colour_settings(); settings != colour_settings_) {
    colouring_.update(subject, canvas.colour_map);
    if (is_packed_) packing_painter_.read_colours(colouring_);
    colour_settings_ = std::move(settings);
    frame_.reset();
  }

  Frame frame = frame_for(canvas.view);
  const bool pinches =
      has_divided_ &&
      static_cast<float>(subject.computation.tree().count) * frame.pixel * frame.pixel < 0.15F;
  // The cross-fade ends before the daughters have visibly begun to part.
  const float faded = std::min(frame.progress * (pinches ? 6.0F : 1.0F), 1.0F);
  // A treemap whose membranes are too small to be seen dividing is painted only once for a step.
  if (!is_packed_ && !pinches) frame.progress = 1;
  if (subject.chosen)
    frame.chosen = subject.computation.tree().membranes.read_one<Membrane>(*subject.chosen).preorder;
  const std::uint32_t pixels = frame.width * frame.height;
  if (frame_ != frame) {
    device_.resize(picture_, pixels * sizeof(glm::vec4));
    is_packed_ ? packing_painter_.paint(frame, colouring_, picture_)
               : treemap_painter_.paint(subject, frame, colouring_, picture_);
    if (is_packed_ && subject.system.model != Model::active_membranes)
      paint_marks(frame, packing_painter_.membranes_seen(frame));
    if (parameters_.get<bool>("view.labels")) {
      label_painter_.paint(subject.system,
                           is_packed_ ? packing_painter_.membranes_seen(frame)
                                      : treemap_painter_.membranes_seen(subject, frame),
                           frame, picture_);
    }
    frame_ = frame;
  }

  fades_ = std::exchange(view_, canvas.view) == canvas.view && fades_ && faded < 1 &&
           old_picture_.size() == picture_.size();
  if (!fades_) return canvas.light.copy_from(picture_);
  if (fade_.name().empty()) fade_ = device_.compile(look_kernels).kernel("fade_between");
  fade_.launch(Range::line(pixels), old_picture_, picture_, pixels, faded, canvas.light);
}

std::optional<std::uint32_t> Look::position_at(const Subject& subject, glm::dvec2 place) {
  follow(subject);
  if (is_packed_) return packing_painter_.position_at(in_radii(place));
  // The lookup uses the picture's resolution, so a click never falls into a gap that is too small to see.
  Frame frame = frame_for({{1, 1}, place, view_.cells_per_pixel});
  frame.progress = 1;
  return treemap_painter_.position_in(subject, frame);
}

std::optional<std::uint32_t> Look::successor_of(const Tree& tree, std::uint32_t position) {
  Buffer successor = device_.buffer_of(std::vector<std::uint32_t>{no_membrane});
  device_.compile(look_kernels)
      .kernel("find_successor")
      .launch(Range::line(tree.positions), tree.membranes, tree.charges, tree.positions, position, successor);
  const auto found = successor.read_one<std::uint32_t>();
  return found == no_membrane ? std::nullopt : std::optional(found);
}

}  // namespace myxo::membranes
