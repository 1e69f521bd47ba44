#pragma once

#include "sim/agents/engine/set_up.hpp"
#include "sim/agents/formats/catalogue.hpp"
#include "sim/scene/scene.hpp"
#include "sim/scene/scene_file.hpp"

// How a scene starts from a creature, through its keys `catalogue` and `creature`.
namespace myxo::agents {

CatalogueFormat creature_format();
SceneFormat catalogue_scene_format();

// Reads the scene's catalogue, and adds the parameter that chooses from it. Returns null if the model takes
// no creatures. A pasted text takes the catalogue's place.
std::shared_ptr<const Catalogue> declare_creatures(Model& model, SceneFile& file, Parameters& parameters,
                                                   const Scene& scene);

// Returns null if the world starts without a creature.
const Creature* chosen_creature(const Catalogue& catalogue, const Parameters& parameters);

// Puts the chosen creature in the middle of the world, on top of whatever is loaded into its field.
void load_creature(Loads& loads, const Catalogue& catalogue, const Model& model,
                   const Parameters& parameters);

}  // namespace myxo::agents
