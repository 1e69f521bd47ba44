#include "sim/agents/engine/population.hpp"

#include <algorithm>
#include <numeric>

namespace myxo::agents {
namespace {

std::uint32_t tiles_along(int cells) {
  return (cells + (1 << tile_shift) - 1) >> tile_shift;
}

std::uint32_t tiles_in(Size world) {
  return tiles_along(world.width) * tiles_along(world.height);
}

}  // namespace

std::vector<std::size_t> HostAgents::order_of_ids() const {
  std::vector<std::size_t> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return bodies[index].id; });
  return order;
}

Program population_program(Device& device) {
  Source source;
  for (const char* part : {"population", "births", "crowd", "globals"})
    source.include(fmt::format("sim/agents/{}.cl", part));
  return device.compile(source);
}

Population::Population(Device& device, const Planes& ground, const std::vector<std::uint32_t>& initial_words)
    : initial_state(device.buffer_of(initial_words)),
      device_(device),
      planes_(ground),
      words_(initial_words.size()),
      tiles_(device.buffer(buffer_sizes(0, 0, ground.plan().size).back())),
      any_in_wall_(device.buffer(sizeof(std::uint32_t))),
      scan_(device),
      kernels_(population_program(device)) {}

std::vector<std::uint64_t> Population::buffer_sizes(std::uint64_t count, std::size_t words, Size world) {
  const std::uint64_t bodies = count * sizeof(Body);
  const std::uint64_t state = count * words * 4;
  return {bodies, bodies, state, state, (tiles_in(world) + std::uint64_t{1}) * 4};
}

std::uint32_t Population::patches() const {
  if (planes_.plan().cells() > 4'000'000'000)
    throw Error::input({}, "agents can sprout or be set apart in a world of up to 4 billion cells");
  return static_cast<std::uint32_t>(planes_.plan().cells());
}

void Population::reserve(std::uint64_t count) {
  if (count > most_agents) throw Error::input({}, fmt::format("a breed may have {} agents", most_agents));
  is_in_bins = false;
  if (count * sizeof(Body) <= bodies.size()) return;
  // Brushes and births add a few agents at a time, so leave them some room.
  if (count_ > 0) count += count / 8;
  const auto sizes = buffer_sizes(count, words_, {});
  device_.require_memory(fmt::format("a breed of {} agents", count), sizes,
                         spare_bodies.size() + spare_state.size());
  for (const auto& [own, spare, size] :
       {std::tuple{&bodies, &spare_bodies, sizes[0]}, {&state, &spare_state, sizes[2]}}) {
    device_.resize(*spare, size);
    spare->copy_from(*own);
    std::swap(*own, *spare);
    device_.resize(*spare, size);
  }
}

const Buffer& Population::taken_ids() {
  Buffer& taken = free_ids_.taken;
  // A loaded table may have a few very high ids, which must not decide how much memory the breed takes.
  const std::size_t most_ids = (16 * (bodies.size() / sizeof(Body))) + (1 << 20);
  const std::size_t bytes = sizeof(std::uint32_t) * ((std::min<std::size_t>(id_limit_, most_ids) / 32) + 1);
  if (taken.size() < bytes) marked_ = 0;
  device_.reserve(taken, bytes);
  if (marked_ == 0) taken.fill(0);
  kernels_.launch_light("mark_taken_ids", count_ - marked_, bodies, marked_, count_, taken, taken_words());
  marked_ = count_;
  return taken;
}

const FreeIds& Population::grow(std::uint64_t more) {
  reserve(count_ + more);
  const auto count = static_cast<std::uint32_t>(count_ + more);
  id_limit_ = std::max(id_limit_, count);
  // Of the ids below the new count, at least `more` are free.
  const std::uint32_t length = free_ids_.length = (count / 32) + 1;
  device_.reserve(free_ids_.free_before, sizeof(std::uint32_t) * length);
  kernels_.launch_light("count_free_ids", length, taken_ids(), free_ids_.free_before, length);
  scan_.run(free_ids_.free_before, length);
  if (watched_id && *watched_id / 32 < taken_words() &&
      (free_ids_.taken.read_one<std::uint32_t>(*watched_id / 32) >> *watched_id % 32 & 1) == 0)
    watched_id.reset();
  disorder_ += 12.0 * static_cast<double>(more) / std::max(count, 1U);
  count_ = count;
  return free_ids_;
}

void Population::shrink(std::uint32_t count) {
  count_ = marked_ = count;
  is_in_bins = false;
}

void Population::create(const LaunchInfo& pass) {
  const FreeIds& ids = grow(pass.count);
  kernels_.launch_light("create_agents", pass.count, bodies, state, initial_state, words_, planes_.walls,
                        planes_.grid(), pass, ids.taken, ids.free_before, ids.length, any_in_wall_);
}

bool Population::leave_walls(const LaunchInfo& pass) {
  const Grid& grid = planes_.grid();
  if (grid.has_walls == 0 || any_in_wall_.read_one<std::uint32_t>() == 0) return true;
  any_in_wall_.fill(0);
  const auto spans = static_cast<std::uint32_t>((planes_.plan().cells() / open_span) + 1);
  Buffer open_before;
  device_.reserve(open_before, sizeof(std::uint32_t) * (spans + 1));
  kernels_.launch_light("count_open_patches", spans, planes_.walls, grid, spans, open_before);
  scan_.run(open_before, spans + 1);
  if (open_before.read_one<std::uint32_t>(spans) == 0) return false;
  kernels_.launch_light("move_out_of_walls", pass.count, bodies, planes_.walls, grid, pass, spans,
                        open_before);
  device_.finish();
  return true;
}

std::uint32_t Population::set_apart(const LaunchInfo& pass, const Buffer& head_counts) {
  const Grid& grid = planes_.grid();
  Buffer free_before;
  device_.reserve(free_before, sizeof(std::uint32_t) * (patches() + 1));
  const std::uint32_t count = static_cast<std::uint32_t>(grid.width) * grid.height;
  kernels_.launch_light("flag_free_patches", count, planes_.walls, head_counts, grid, pass, count, free_before);
  scan_.run(free_before, count + 1);
  kernels_.launch_light("set_apart", count, bodies, grid, pass, count, free_before);
  return free_before.read_one<std::uint32_t>(count);
}

void Population::gather_in(const Capsule& stroke, const LaunchInfo& pass) {
  kernels_.launch_light("gather_in_stroke", pass.count, bodies, planes_.walls, planes_.grid(), pass, stroke);
}

void Population::erase(const Capsule& stroke) {
  // Dealing leaves each tile's counter at that tile's end.
  if (count_ > 0) count_ = tiles_.read_one<std::uint32_t>(sort_without(stroke) - 1);
  marked_ = 0;
}

void Population::keep_tidy() {
  constexpr double steps_between_sorts = 32;
  constexpr std::uint32_t fewest_worth_sorting = 1000;
  if (disorder_ >= 1 && count_ >= fewest_worth_sorting) sort_without({});
  disorder_ += 1 / steps_between_sorts;
}

void Population::take_sorted() {
  // `bodies` still has the newest agents last.
  if (marked_ > 0) taken_ids();
  std::swap(bodies, spare_bodies);
  std::swap(state, spare_state);
  disorder_ = 0;
  is_in_bins = false;
}

// Returns the number of tiles.
std::uint32_t Population::sort_without(const Capsule& eraser) {
  const std::uint32_t across = tiles_along(planes_.grid().width);
  const std::uint32_t tiles = tiles_in(planes_.plan().size);
  tiles_.fill(0);
  kernels_.launch_light("count_tiles", count_, bodies, count_, tiles_, across, tiles, eraser);
  scan_.run(tiles_, tiles + 1);
  kernels_.launch_light("deal_to_tiles", count_, bodies, count_, tiles_, across, tiles, eraser, state, words_,
                        spare_bodies, spare_state);
  take_sorted();
  return tiles;
}

void Population::count_heads(const Buffer& head_counts) {
  kernels_.launch_light("count_heads", count_, bodies, count_, head_counts, planes_.grid());
}

void Population::resolve_patch_claims(const Buffer& bids) {
  kernels_.launch_light("judge_claims", count_, claims, count_, bids, planes_.grid());
}

std::uint64_t Population::hash(Tallier& tallier) {
  const Totals totals = tallier.tally(count_, 1, [&](const Range& range, const Buffer& tallies) {
    kernels_["hash_agents"].launch(range, bodies, count_, state, words_, tallies);
  });
  return combine_hash(totals.hash, count_);
}

HostAgents Population::read() const {
  return {bodies.read<Body>(count_), state.read<std::uint32_t>(std::size_t{count_} * words_)};
}

void Population::replace(const HostAgents& agents) {
  reserve(agents.bodies.size());
  bodies.write(agents.bodies);
  state.write(agents.state);
  adopt(agents.bodies.size(),
        agents.bodies.empty() ? 0 : std::ranges::max(agents.bodies, {}, &Body::id).id + 1);
}

void Population::adopt(std::uint32_t count, std::uint32_t id_limit) {
  count_ = count;
  marked_ = 0;
  id_limit_ = id_limit;
}

void Population::copy_from(const Population& other, const std::vector<int>& sources) {
  reserve(other.count_);
  adopt(other.count_, other.id_limit_);
  bodies.copy_from(other.bodies);
  kernels_.launch_light("carry_state", count_, state, count_, words_, other.state, other.words_,
                        device_.buffer_of(sources), initial_state);
}

}  // namespace myxo::agents
