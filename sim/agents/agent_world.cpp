#include "sim/agents/agent_world.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <numeric>

#include "base/text.hpp"
#include "sim/agents/language/emit/compile_rules.hpp"

namespace myxo::agents {
namespace {

// Whether a set-up with `now` is as good as sure to succeed, as one with `before` did.
bool sets_up_alike(const Parameters& before, const Parameters& now) {
  return std::ranges::equal(before.all(), now.all(), [](const Parameter& old, const Parameter& changed) {
    return old.effect == Effect::view || old.name == "seed" || old.value == changed.value;
  });
}

}  // namespace

AgentWorld::AgentWorld(Device& device, SceneFile& file, const Scene& scene, Engine engine)
    : device_(device),
      model_(file, parameters()),
      setup_{device, model_, parameters(), kernels_, engine, model_.warnings},
      look_(device, model_, parameters()) {
  show_starting_counts();
  parameters().make_values_default();
  for (const Override& setting : scene.settings)
    parameters().set_from_text(setting.name, setting.text, setting.place);
  model_.loads.insert(model_.loads.end(), scene.loads.begin(), scene.loads.end());
  kernels_ = compile_rules(device, model_, parameters());
}

void AgentWorld::show_starting_counts() {
  const Size size = parameters().get<Size>("world.size");
  for (const Breed& breed : model_.breeds) {
    const std::int64_t count = World::starting_count(parameters(), breed);
    parameters().show_equivalent(breed.name + ".count", count);
    parameters().show_equivalent(breed.name + ".density",
                                 static_cast<double>(count) / size.width / size.height);
  }
}

// Where there is no room for both, the old world is freed early, and one of a single cell stands in for it.
void AgentWorld::make_way_for(std::uint64_t bytes) {
  if (bytes <= device_.free_memory()) return;
  world_ = std::make_unique<World>(setup_, Size{1, 1});
  world_->break_down(Error::input({},
                                  "the world was freed to make room for one that was then refused, so the "
                                  "run needs a reset or a rewind"));
  world_bytes_ = 0;
}

// Nothing if the world cannot be saved, or the copy might not fit the computer's own memory.
std::optional<SavedState> AgentWorld::copy_to_host() {
  const auto host_bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  // A world keeps two buffers of nearly all that is saved, so the copy takes at most half as much.
  if (!world_ || damage() == Damage::unfinished_step || device_.allocated_memory() > host_bytes)
    return std::nullopt;
  SavedState state;
  MemoryWriter writer(state);
  save(writer);
  return state;
}

std::unique_ptr<World> AgentWorld::set_up_world(const Loads& loads) {
  auto world = std::make_unique<World>(setup_, parameters().get<Size>("world.size"));
  world->set_up_patches();
  for (const auto& [plane, values] : loads.planes) world->ground.write(plane, values);
  for (int breed = 0; breed < std::ssize(model_.breeds); ++breed) {
    if (const auto loaded = loads.breeds.find(breed); loaded != loads.breeds.end()) {
      world->load_agents(breed, loaded->second);
    } else {
      world->add_agents(breed, World::starting_count(parameters(), model_.breeds[breed]));
    }
  }
  world->check_faults();
  return world;
}

void AgentWorld::reset() {
  const Size size = parameters().get<Size>("world.size");
  const std::vector<std::uint64_t> sizes = World::buffer_sizes(setup_);
  device_.require_memory(fmt::format("a world of {}", to_text(size)), sizes, world_bytes_);
  const Loads loads = read_loads(model_, parameters());

  // The set-up itself can still be refused. So an old world that must make way waits in the host's memory.
  const std::uint64_t bytes = std::reduce(sizes.begin(), sizes.end());
  const bool is_at_risk = bytes > device_.free_memory() && !sets_up_alike(set_up_with_, parameters());
  const std::optional<SavedState> old = is_at_risk ? copy_to_host() : std::nullopt;
  make_way_for(bytes);
  try {
    world_ = set_up_world(loads);
  } catch (const Error&) {
    if (old) {
      MemoryReader reader(*old);
      restore(reader);
    }
    throw;
  }
  world_bytes_ = bytes;
  show_starting_counts();
  set_up_with_ = parameters();
  look_.start_afresh();
}

void AgentWorld::take_over(const Simulation& running) {
  const auto& old = dynamic_cast<const AgentWorld&>(running);
  if (parameters().get<Size>("world.size") != old.size()) return reset();
  const std::vector<std::uint64_t> sizes = World::buffer_sizes(setup_);
  device_.require_memory("a second copy of the world", sizes);
  world_ = std::make_unique<World>(setup_, old.size());
  world_->take_over(*old.world_);
  world_bytes_ = std::reduce(sizes.begin(), sizes.end());
  show_starting_counts();
}

std::uint64_t AgentWorld::hash() {
  const Planes& ground = world_->ground;
  std::uint64_t hash = combine_hash(combine_hash(steps_done(), size().width), size().height);
  for (const auto& [name, id] : model_.planes())
    hash = combine_hash(hash, world_->tallier.tally(ground.plane(id)).hash);
  for (int plane = 0; plane < ground.plan().deposit_planes; ++plane) {
    hash = combine_hash(hash, world_->tallier.tally(ground.deposit_plane(plane)).hash);
  }
  for (const std::uint32_t word : world_->globals.words()) hash = combine_hash(hash, word);
  for (Population& population : world_->populations)
    hash = combine_hash(hash, population.hash(world_->tallier));
  return hash;
}

std::vector<Measure> AgentWorld::probe(glm::ivec2 cell) {
  std::vector<Measure> values;
  if (cell.x < 0 || cell.y < 0 || cell.x >= size().width || cell.y >= size().height) return values;
  for (const auto& [name, id] : model_.planes()) {
    const double value = world_->ground.read_cell(id, cell);
    if (id.type != ElementType::uint8 || value != 0) values.push_back({name, value});
  }
  return values;
}

std::vector<std::string> AgentWorld::brushes() const {
  return model_.part_names();
}

void AgentWorld::draw(const Stroke& stroke) {
  stroke.check_range();
  const bool erases_all = stroke.erase && stroke.brush.empty();
  for (const std::string& brush : erases_all ? brushes() : std::vector{stroke.brush}) {
    draw_with(brush, stroke);
  }
  look_.world_was_edited();
}

void AgentWorld::draw_with(const std::string& brush, const Stroke& stroke) {
  const Capsule capsule = capsule_of(stroke);
  if (const auto plane = model_.find_plane(brush)) {
    const double amount =
        plane->type == ElementType::uint8 ? 1 : stroke.strength * parameters().number(brush + ".brush");
    if (stroke.erase || amount > 0)
      world_->ground.brush(*plane, capsule, stroke.erase ? 0 : static_cast<float>(amount));
    return;
  }
  const auto breed = model_.find_breed(brush);
  if (!breed) throw Error::input({}, fmt::format("there is no brush '{}'", brush), suggest(brush, brushes()));
  if (stroke.erase) {
    world_->populations[*breed].erase(capsule);
    return;
  }
  // One stroke adds as many as the scene has on that much ground, and never none.
  const double area =
      capsule.radius * (std::numbers::pi * capsule.radius + 2 * glm::distance(stroke.from, stroke.to));
  const double count = stroke.strength * parameters().get<double>(brush + ".density") * area;
  world_->add_agents(*breed, static_cast<std::uint32_t>(std::clamp(count, 1.0, 1e6)), &capsule);
  // Wherever the set-up rule has put them, the agents are now under the stroke.
  world_->check_faults(note_jump_into_wall);
}

std::vector<std::string> AgentWorld::buttons() const {
  std::vector<std::string> names;
  names.reserve(model_.buttons.size());
  for (const auto& [name, rule] : model_.buttons) names.push_back(name);
  return names;
}

void AgentWorld::press(std::size_t button) {
  look_.world_was_edited();
  world_->press(model_.buttons.at(button).second);
}

void AgentWorld::check_export(const std::string& name, const Path& file) const {
  agents::check_export(model_, name, file);
}

void AgentWorld::export_to(const std::string& name, const Path& file) {
  export_part(model_, *world_, name, file);
}

}  // namespace myxo::agents
