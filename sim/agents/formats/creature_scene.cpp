#include "sim/agents/formats/creature_scene.hpp"

#include <algorithm>
#include <cmath>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "sim/agents/formats/creature_json.hpp"
#include "sim/agents/formats/loads.hpp"
#include "sim/scene/toml_entries.hpp"

namespace myxo::agents {
namespace {

constexpr const char* catalogue_key = "catalogue";
constexpr const char* creature_key = "creature";
constexpr const char* built_in_creatures = "assets/lenia/creatures.json";

using ImpliedValues = std::vector<std::pair<std::string, Value>>;

std::vector<Creature> creatures_named_by(const Setting& setting) {
  return parse_creatures(read_bytes(setting.path(), largest_catalogue), {setting.path()});
}

// The creatures of a scene, before they are checked against its model.
struct SceneCreatures {
  std::vector<Creature> all;
  Place place{"the built-in catalogue"};
  bool is_built_in = true;
};

// Saved work has its creature in a file of its own, so it can do without the catalogue.
SceneCreatures read_catalogue(const Setting* named, bool can_do_without, std::vector<std::string>& warnings) {
  try {
    if (named != nullptr && !named->text().empty())
      return {creatures_named_by(*named), {named->path()}, false};
  } catch (const Error& error) {
    if (!can_do_without) throw;
    warnings.push_back(fmt::format("the scene runs without its catalogue: {}", error.what()));
  }
  const std::optional<std::string_view> text = find_embedded(built_in_creatures);
  return {text ? parse_creatures(std::string(*text), {built_in_creatures}) : std::vector<Creature>()};
}

// The creature takes the place of the one that has its id, since the catalogue may have changed. Returns the
// id.
std::string add_own_creature(std::vector<Creature>& all, Creature own) {
  const auto same = std::ranges::find(all, own.id, &Creature::id);
  if (same == all.end()) return all.insert(all.begin(), std::move(own))->id;
  own.group = same->group;
  own.code = same->code;
  return (*same = std::move(own)).id;
}

// A creature starts alone, and stays so. Without one, the world starts as its scene says.
ImpliedValues start_for(const Creature* creature, const Parameters& parameters) {
  const Parameter* start = parameters.find("start");
  if (start == nullptr || std::ranges::count(start->choices, "empty") == 0) return {};
  return {{"start", creature != nullptr ? Value(std::string("empty")) : start->value}};
}

FreeText choice_from(const std::shared_ptr<const Catalogue>& catalogue, const Parameters& model_parameters) {
  const auto parameters = std::make_shared<const Parameters>(model_parameters);
  return {.tidy =
              [catalogue](std::string_view typed, const Place& place) {
                const Creature* creature = catalogue->find(typed, place);
                return creature != nullptr ? creature->id : Catalogue::no_creature;
              },
          .implies =
              [catalogue, parameters](std::string_view typed) {
                const Creature* creature = catalogue->find(typed);
                ImpliedValues values = start_for(creature, *parameters);
                if (creature == nullptr) return values;
                std::ranges::move(creature->rule.values_for(*parameters), std::back_inserter(values));
                values.emplace_back("world.size", creature->suitable_world());
                return values;
              },
          .entry_file =
              [catalogue](std::string_view typed) {
                const Creature* creature = catalogue->find(typed);
                if (creature == nullptr) return std::string();
                Creature alone = *creature;
                alone.code = alone.id;
                return to_json(alone) + "\n";
              }};
}

// The creature's values replace those that the scene inherits, and give way to those that are set beside it.
void choose_in_file(const std::string& typed, const Setting* setting, const SceneFile& file,
                    Parameters& parameters) {
  const Parameters before = parameters;
  parameters.set(creature_key, typed, setting != nullptr ? setting->place : Place{});
  if (setting == nullptr) return;
  for (const auto& [name, implied] : before.at(creature_key).free_text->implies(typed)) {
    if (file.is_set_since(name == "world.size" ? name : "params." + name + ".value", *setting))
      parameters.set(name, before.at(name).value);
  }
}

// Most of the creatures decide, so that one stray entry does not shut out the others.
std::string scene_of_creatures(std::string_view text, const Place& place) {
  const std::vector<Creature> creatures = parse_creatures(std::string(text), place);
  return 2 * std::ranges::count_if(creatures, &Creature::is_3d) > std::ssize(creatures) ? "lenia-3d"
                                                                                        : "lenia";
}

std::string scene_for_catalogue(const Path& file) {
  const std::string scene = scene_of_creatures(read_bytes(file, largest_catalogue), {file});
  return fmt::format("extends = {}\n{} = {}\n", toml_string(scene), catalogue_key, toml_string(file));
}

}  // namespace

SceneFormat catalogue_scene_format() {
  return {".json", scene_for_catalogue};
}

CatalogueFormat creature_format() {
  return {.extension = ".json",
          .scene_of_text = scene_of_creatures,
          .key = catalogue_key,
          .entry_key = creature_key,
          .recognises_text = looks_like_creatures};
}

std::shared_ptr<const Catalogue> declare_creatures(Model& model, SceneFile& file, Parameters& parameters,
                                                   const Scene& scene) {
  const Setting* named = file.take(catalogue_key);
  const Setting* chosen = file.take(creature_key);
  if (!takes_creatures(model.planes, parameters) || parameters.find(creature_key) != nullptr) {
    if (named == nullptr && chosen == nullptr) return nullptr;
    throw Error::input((chosen != nullptr ? chosen : named)->place,
                       "this model cannot take Lenia's creatures",
                       "It needs the field and the parameters of the built-in model lenia.");
  }
  const bool is_file = chosen != nullptr && catalogue_format_of(chosen->text()) != nullptr;
  const bool is_none = chosen != nullptr && chosen->text() == Catalogue::no_creature;
  SceneCreatures creatures =
      scene.pasted ? SceneCreatures{parse_creatures(*scene.pasted, {scene.name}), {scene.name}, false}
                   : read_catalogue(named, is_file || is_none, model.warnings);
  std::string typed = chosen != nullptr ? chosen->text() : Catalogue::no_creature;
  if (is_file) typed = add_own_creature(creatures.all, creatures_named_by(*chosen).front());

  if (creatures.is_built_in) {
    std::erase_if(creatures.all,
                  [&](const Creature& it) { return it.is_3d() != model.is_3d && it.id != typed; });
  }
  auto catalogue = std::make_shared<const Catalogue>(std::move(creatures.all), creatures.place, parameters);
  if (!creatures.is_built_in) {
    if (chosen == nullptr) typed = catalogue->first_whole().id;
    std::ranges::move(catalogue->warnings(), std::back_inserter(model.warnings));
  }
  parameters.add_first({.name = creature_key,
                        .value = std::string(Catalogue::no_creature),
                        .help =
                            "The creature that the world starts from, by its code or its name. It sets the "
                            "rule's parameters and the world's size. CODE:2 is the second with that code.",
                        .effect = Effect::restart,
                        .free_text = choice_from(catalogue, parameters)});
  choose_in_file(typed, chosen != nullptr ? chosen : named, file, parameters);
  if (std::vector<std::string> main = parameters.main(); !creatures.is_built_in && !main.empty()) {
    main.insert(main.begin(), creature_key);
    parameters.mark_main(main, {});
  }
  return catalogue;
}

const Creature* chosen_creature(const Catalogue& catalogue, const Parameters& parameters) {
  return catalogue.find(parameters.get<std::string>(creature_key));
}

void load_creature(Loads& loads, const Catalogue& catalogue, const Model& model,
                   const Parameters& parameters) {
  const Creature* creature = chosen_creature(catalogue, parameters);
  if (creature == nullptr) return;
  const Size world = parameters.get<Size>("world.size");
  const double scale = creature->scale_in(parameters);
  CreatureCells cells = CreatureCells::decode(creature->cells);
  const auto length = [&](int side) {
    return static_cast<int>(std::min(std::ceil((side * scale) - 1e-6), 1e9));
  };
  const Size needed{length(cells.size.width), length(cells.size.height), length(cells.size.depth)};
  if (!(scale > 0) || needed.width > world.width || needed.height > world.height ||
      needed.depth > world.depth) {
    throw Error::input({},
                       fmt::format("the creature {} takes {} cells at this radius, and the world is {}",
                                   creature->id, needed.text(), world.text()),
                       "Make the world larger.");
  }
  cells = oriented(cells, {.scale = scale});
  std::vector<double>& values = loaded_values(loads, *model.planes.find(field_of_creatures), world);
  const int left = (world.width - cells.size.width) / 2;
  const int top = (world.height - cells.size.height) / 2;
  const int front = (world.depth - cells.size.depth) / 2;
  for (int row = 0; row < cells.size.rows(); ++row) {
    const int y = row % cells.size.height;
    const int z = row / cells.size.height;
    for (int x = 0; x < cells.size.width; ++x) {
      double& value =
          values[(((static_cast<std::size_t>(front + z) * world.height) + top + y) * world.width) + left + x];
      value = std::max(value, static_cast<double>(cells.at(x, y, z)) / CreatureCells::full);
    }
  }
}

}  // namespace myxo::agents
