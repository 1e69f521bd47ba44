// Carrying a run over to an edited model.

#include <algorithm>

#include "sim/agents/engine/world.hpp"

namespace myxo::agents {
namespace {

// For each variable, the place of its like among the old ones, or -1.
std::vector<int> sources_of(const std::vector<StateVariable>& variables,
                            const std::vector<StateVariable>& old) {
  std::vector<int> sources;
  for (const StateVariable& variable : variables) {
    const auto like =
        std::ranges::find_if(old, [&](const StateVariable& it) { return it.is_like(variable); });
    sources.push_back(like == old.end() ? -1 : static_cast<int>(like - old.begin()));
  }
  return sources;
}

}  // namespace

void World::take_over(const World& old) {
  const Model& model = setup_.model;
  const Model& old_model = old.setup_.model;
  seed_ = old.seed_;
  step_ = old.step_;
  presses_ = old.presses_;
  breakdown_ = old.breakdown_;
  read_parameters();

  for (const auto& [name, id] : model.planes()) {
    const std::optional<PlaneId> old_id = old_model.find_plane(name);
    if (!old_id || old_id->type != id.type || id.type == ElementType::uint8) continue;
    ground.copy(old.ground.plane(*old_id), ground.plane(id));
    if (id.type != ElementType::float32) continue;
    const int from = old_model.fields[old_id->index].deposit_plane;
    const int to = model.fields[id.index].deposit_plane;
    if (from >= 0 && to >= 0) ground.copy(old.ground.deposit_plane(from), ground.deposit_plane(to));
  }
  ground.walls.copy_from(old.ground.walls);
  if (old.ground.grid().has_walls != 0) ground.walls_changed();

  std::vector<std::uint32_t> words = globals.words();
  const std::vector<std::uint32_t> old_words = old.globals.words();
  auto word = words.begin();
  for (const int source : sources_of(model.globals, old_model.globals)) {
    if (source >= 0) *word = old_words[source];
    ++word;
  }
  globals.set_words(words);

  for (int number = 0; number < std::ssize(model.breeds); ++number) {
    const Breed& breed = model.breeds[number];
    if (const std::optional<int> known = old_model.find_breed(breed.name)) {
      populations[number].copy_from(old.populations[*known],
                                    sources_of(breed.state, old_model.breeds[*known].state));
    } else {
      add_agents(number, starting_count(setup_.parameters, breed));
    }
  }
  check_faults();
}

}  // namespace myxo::agents
