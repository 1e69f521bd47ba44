#pragma once

#include "sim/agents/rule_text.hpp"
#include "sim/fields/ground.hpp"
#include "sim/scene_file.hpp"

namespace myxo {

// Where a breed's number is expected, the patches.
constexpr int patches = -1;

// A function of the model that the engine calls, and what it needs of the engine.
struct Rule {
  enum class Role : std::uint8_t { act, set_up, settle, build_walls, measure, colour };

  Role role = Role::act;
  int breed = patches;
  std::string function;  // Empty for the colour rule of a breed that has one colour.
  int line = 0;
  bool counts_heads = false;
  bool makes_claims = false;
  bool changes_layers = false;
  bool sets_fields = false;
};

// A place in Model::rules.
using RuleId = std::size_t;

struct Field {
  std::string name;
  int deposit_plane = -1;  // A field without a `drop` has none.
};

struct StateVariable {
  std::string name;
  Value first_value;  // A bool, a whole number or a number, each kept in 32 bits.
};

struct Breed {
  std::string name;
  std::string type;  // "RedAnt" for red_ant.
  std::vector<StateVariable> state;
  int rounds = 1;  // How often its claims are settled in a phase.
  std::optional<RuleId> set_up;
  std::optional<RuleId> settle;
  RuleId colour = 0;
};

struct Phase {
  std::optional<RuleId> rule;  // Without one, the fields diffuse.
  std::string condition;       // A true-or-false parameter, or empty.
  bool wanted = true;          // What the condition must be.
};

// What a model's file and rules declare. Its adjustable values are in the parameter table instead.
struct Model {
  // Fills `parameters`, and refuses anything in the file that it does not understand.
  Model(SceneFile& file, Parameters& parameters);

  GroundPlan plan(Size size) const;
  // The fields, then the layers, then the walls.
  std::vector<std::pair<std::string, PlaneId>> planes() const;
  std::vector<std::string> plane_names() const;
  // The planes, then the breeds: all that can be drawn, loaded or exported.
  std::vector<std::string> part_names() const;
  std::optional<PlaneId> find_plane(std::string_view name) const;
  std::optional<int> find_breed(std::string_view name) const;

  std::string title;
  std::string about;
  std::vector<Field> fields;
  std::vector<std::string> layers;
  std::vector<Breed> breeds;
  std::vector<std::string> params;  // Those that rules read.
  std::vector<Override> loads;

  RuleText text;
  std::vector<Rule> rules;
  std::vector<Phase> phases;
  std::optional<RuleId> build_walls;
  std::optional<RuleId> set_up_patches;
  std::vector<std::pair<std::string, RuleId>> measures;
};

// The steps of reading a model.
void find_rules(Model& model, const Setting* phase_list, const Parameters& parameters);
void declare_parameters(Model& model, SceneFile& file, Parameters& parameters);
void apply_settings(const Model& model, const SceneFile& file, Parameters& parameters);

// Refuses what cannot be a name in rule code.
void check_name(const std::string& name, const Place& place);

}  // namespace myxo
