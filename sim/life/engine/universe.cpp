#include "sim/life/engine/universe.hpp"

#include "sim/life/engine/placement.hpp"

namespace myxo::life {
namespace {

Board new_board(Device& device, Edges edges, const Box& box, int planes) {
  device.require_memory(describe_grid(box), std::array{Board::bytes_for(box, planes)});
  return {device, edges, box, planes};
}

}  // namespace

Universe::Universe(Device& device, const Rule& rule, Edges edges, const Box& box, std::uint64_t generation,
                   Engine engine)
    : device_(device),
      engine_(engine),
      rule_(rule),
      board_(new_board(device, edges, box, planes_for(rule.states))),
      stepper_(device, rule, board_, engine),
      generation_(generation) {}

void Universe::change_rule(const Rule& rule) {
  Stepper stepper(device_, rule, board_, engine_);
  if (rule.states != rule_.states) move_to(board_.box(), planes_for(rule.states), 1);
  stepper_ = std::move(stepper);
  rule_ = rule;
  cells_changed();
}

void Universe::cells_changed() {
  census_.reset();
  safe_steps_ = 0;
}

const Census& Universe::census() {
  if (!census_) census_ = board_.census();
  return *census_;
}

// How many cells lie between the box and the nearest open edge.
std::int64_t Universe::margin_around(const Box& box) const {
  const Box& board = board_.box();
  std::int64_t room = INT64_MAX;
  if (box.empty()) return room;
  if (board_.edges().x == Edge::open)
    room = std::min({room, box.left - board.left, board.right() - box.right()});
  if (board_.edges().y == Edge::open)
    room = std::min({room, box.top - board.top, board.bottom() - box.bottom()});
  return room;
}

void Universe::make_room_for(const Box& box) {
  if (margin_around(box) >= least_margin) return;
  const int planes = board_.layout().planes;
  move_to(board_around(census().box.joined(box), board_.edges(), board_.box()), planes, planes);
}

std::uint64_t Universe::release_spare() {
  spare_ = {};
  return board_.cells.size();
}

void Universe::move_to(const Box& box, int planes, int planes_kept) {
  require_room(device_, box, planes, release_spare());
  Board moved = new_board(device_, board_.edges(), box, planes);
  moved.copy_from(board_, planes_kept);
  device_.finish();
  board_ = std::move(moved);
}

void Universe::step(std::uint64_t count) {
  if (count > UINT64_MAX - generation_) throw Error::input({}, "the generation would pass 2^64");
  const bool is_open = board_.edges().x == Edge::open || board_.edges().y == Edge::open;
  while (count > 0) {
    if (is_open && safe_steps_ == 0) {
      try {
        make_room_for(census().box);
      } catch (const Error& error) {
        throw Error::failure(
            fmt::format("the pattern outgrew the device at generation {}: {}", generation_, error.what()));
      }
      // Nothing spreads faster than one cell a generation. A multiple of 8 suits the tuned kernel.
      safe_steps_ = margin_around(census().box) / 8 * 8;
    }
    const std::uint64_t taken = is_open ? std::min(count, safe_steps_) : count;
    device_.resize(spare_, board_.cells.size());
    stepper_.step(board_, spare_, generation_, taken);
    census_.reset();
    generation_ += taken;
    safe_steps_ -= is_open ? taken : 0;
    count -= taken;
  }
  device_.finish();
}

void Universe::add(const Cells& cells, std::int64_t left, std::int64_t top) {
  Box area{left, top, cells.size().width, cells.size().height};
  if (area.empty()) return;
  const Edges edges = board_.edges();
  const auto fit = [&](Edge edge, std::int64_t& start, std::int64_t length, std::int64_t low,
                       std::int64_t side) {
    if (edge == Edge::wrap) start = low + ((((start - low) % side) + side) % side);
    if (edge == Edge::open ||
        (edge == Edge::wrap ? length <= side : start >= low && start + length <= low + side))
      return;
    throw Error::input({}, fmt::format("a pattern of {}x{} cells does not fit {}", area.width, area.height,
                                       length <= side ? "there, inside the world's edges" : "the world"));
  };
  fit(edges.x, area.left, area.width, board_.box().left, board_.box().width);
  fit(edges.y, area.top, area.height, board_.box().top, board_.box().height);
  make_room_for(area);
  // Cells that cross a wrapping edge come in from the other side. At other edges the shifted copies miss the
  // board.
  for (const std::int64_t across : {std::int64_t{0}, board_.box().width}) {
    for (const std::int64_t down : {std::int64_t{0}, board_.box().height})
      board_.add(cells, area.left - across, area.top - down);
  }
  cells_changed();
}

void Universe::replace(const Cells& cells, std::int64_t left, std::int64_t top) {
  // The board has to reach only the cells that are not dead.
  Box occupied;
  cells.for_each_run(
      [&](const Cells::Run& run) { occupied = occupied.joined({left + run.x, top + run.y, run.count, 1}); });
  make_room_for(occupied);
  board_.add(cells, left, top, PasteMode::replace);
  cells_changed();
}

void Universe::fill_with_soup(const Soup& soup, const Box& area) {
  make_room_for(area);
  board_.fill_with_soup(soup, area);
  cells_changed();
}

void Universe::draw(const Stroke& stroke, glm::i64vec2 origin) {
  if (!stroke.erase) make_room_for(area_of(stroke, origin));
  board_.draw(stroke, origin, generation_);
  cells_changed();
}

Pattern Universe::pattern() {
  Rule rule = rule_;
  const auto [x, y] = board_.edges();
  // Golly has no bounds that wrap one way and are dead the other.
  const bool is_mixed = x != y && x != Edge::open && y != Edge::open;
  rule.bounds = {is_mixed ? Edge::open : std::max(x, y),
                 {x == Edge::open ? 0 : static_cast<int>(board_.box().width),
                  y == Edge::open ? 0 : static_cast<int>(board_.box().height)}};
  const Box box = census().box;
  return {.rule = rule,
          .generation = generation_,
          .cells = read(box),
          .box = box,
          .highest_state = rule.states - 1,
          .comment =
              is_mixed
                  ? fmt::format("The world was {}x{}, and wrapped along {} only, which a rule cannot say.",
                                rule.bounds.size.width, rule.bounds.size.height, x == Edge::wrap ? 'x' : 'y')
                  : ""};
}

}  // namespace myxo::life
