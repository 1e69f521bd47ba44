#include "sim/agents/population.hpp"

#include <algorithm>

namespace myxo {
namespace {

std::uint32_t tiles_along(int cells) {
  return (cells + (1 << tile_shift) - 1) >> tile_shift;
}

std::uint32_t tiles_in(Size world) {
  return tiles_along(world.width) * tiles_along(world.height);
}

}  // namespace

Population::Population(Device& device, const Ground& ground, const std::vector<std::uint32_t>& first_state)
    : device_(device),
      ground_(ground),
      words_(first_state.size()),
      first_state_(device.buffer_of(first_state)),
      tiles_(device.buffer(buffer_sizes(0, 0, ground.plan().size).back())),
      scan_(device),
      program_(device.compile("sim/agents/population.cl")) {}

std::vector<std::uint64_t> Population::buffer_sizes(std::uint64_t count, std::size_t words, Size world) {
  const std::uint64_t bodies = count * sizeof(Body);
  const std::uint64_t state = count * words * 4;
  return {bodies, bodies, state, state, (tiles_in(world) + std::uint64_t{1}) * 4};
}

void Population::reserve(std::uint64_t count) {
  if (count * sizeof(Body) <= bodies_.size()) return;
  // A brush adds a few agents in every frame, so leave it some room.
  if (count_ > 0) count += count / 8;
  const auto sizes = buffer_sizes(count, words_, {});
  device_.require_memory(fmt::format("a breed of {} agents", count), sizes);
  Buffer bodies = device_.buffer(sizes[0]);
  Buffer state = device_.buffer(sizes[2]);
  bodies.copy_from(bodies_);
  state.copy_from(state_);
  device_.resize(spare_bodies_, sizes[1]);
  device_.resize(spare_state_, sizes[3]);
  bodies_ = std::move(bodies);
  state_ = std::move(state);
}

void Population::create(const Pass& pass) {
  if (std::uint64_t{next_id_} + pass.count > most_agents) {
    throw Error::input({}, fmt::format("a breed may have {} agents", most_agents));
  }
  reserve(count_ + pass.count);
  create_.launch(Range::line(pass.count), bodies_, state_, first_state_, words_, ground_.walls,
                 ground_.grid(), pass, next_id_);
  count_ += pass.count;
  next_id_ += pass.count;
}

void Population::gather_in(const Capsule& stroke, const Pass& pass) {
  gather_.launch(Range::line(pass.count), bodies_, ground_.walls, ground_.grid(), pass, stroke);
}

void Population::erase(const Capsule& stroke) {
  // Dealing leaves each tile's counter at that tile's end.
  if (count_ > 0) count_ = tiles_.read_one<std::uint32_t>(sort_without(stroke) - 1);
}

// Returns the number of tiles.
std::uint32_t Population::sort_without(const Capsule& eraser) {
  const std::uint32_t across = tiles_along(ground_.grid().width);
  const std::uint32_t tiles = tiles_in(ground_.plan().size);
  tiles_.fill(0);
  count_tiles_.launch(Range::line(count_), bodies_, count_, tiles_, across, tiles, eraser);
  scan_.run(tiles_, tiles + 1);
  deal_.launch(Range::line(count_), bodies_, count_, tiles_, across, tiles, eraser, state_, words_,
               spare_bodies_, spare_state_);
  std::swap(bodies_, spare_bodies_);
  std::swap(state_, spare_state_);
  return tiles;
}

void Population::count_heads(const Buffer& heads) const {
  count_heads_.launch(Range::line(count_), bodies_, count_, heads, ground_.grid());
}

void Population::judge_claims(const Buffer& bids) const {
  judge_.launch(Range::line(count_), claims(), count_, bids, ground_.grid());
}

std::uint64_t Population::hash(Tallier& tallier) const {
  const Totals totals = tallier.tally(count_, 1, [&](const Range& range, const Buffer& tallies) {
    hash_.launch(range, bodies_, count_, state_, words_, tallies);
  });
  return combine_hash(totals.hash, count_);
}

Agents Population::read() const {
  return {bodies_.read<Body>(count_), state_.read<std::uint32_t>(std::size_t{count_} * words_)};
}

void Population::replace(const Agents& agents) {
  reserve(agents.bodies.size());
  bodies_.write(agents.bodies);
  state_.write(agents.state);
  count_ = agents.bodies.size();
  next_id_ = count_ == 0 ? 0 : std::ranges::max(agents.bodies, {}, &Body::id).id + 1;
}

}  // namespace myxo
