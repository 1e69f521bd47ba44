#pragma once

#include "sim/agents/engine/neighbour_index.hpp"
#include "sim/agents/language/reader/rule_text.hpp"
#include "sim/agents/model/variables.hpp"

namespace myxo::agents {

// Where a breed's number is expected, the patches or the world itself.
constexpr int patches = -1;
constexpr int whole_world = -2;

// A function of the model that the engine calls, and what it needs of the engine.
struct Rule {
  enum class Role : std::uint8_t { act, set_up, settle, build_walls, measure, colour };

  Role role = Role::act;
  int breed = patches;
  std::string function;  // Empty for the colour rule of a breed that has one colour.
  int line = 0;
  bool counts_heads = false;
  bool counts_breeds = false;
  bool claims_patches = false;
  bool claims_agents = false;
  bool changes_layers = false;
  bool sets_fields = false;
  bool adds_to_globals = false;
  bool halts = false;
  bool deposits = false;
  bool reads_population = false;
  bool draws_at_random = false;
  std::map<std::string, int> parameters;    // Those that it reads, each with a line where it does.
  std::map<int, BreedAccess> access;         // By breed.
  std::vector<int> breed_views;                  // The breeds that its kernel takes as arguments.
  std::vector<std::size_t> reads_measures;  // Places in Model::measures.

  bool makes_claims() const { return claims_patches || claims_agents; }
};

// A place in Model::rules.
using RuleId = std::size_t;

struct Field {
  std::string name;
  int deposit_plane = -1;  // A field without a `drop` has none.
};

struct Breed {
  std::string name;
  std::string type;  // "RedAnt" for red_ant.
  std::vector<StateVariable> state;
  int rounds = 1;  // How often its claims are settled in a phase.
  std::optional<RuleId> set_up;
  std::optional<RuleId> born;
  std::optional<RuleId> settle;
  RuleId colour = 0;
};

struct Phase {
  std::optional<RuleId> rule;  // Without one, the fields diffuse.
  std::string condition;       // A true-or-false parameter, or empty.
  bool wanted = true;          // What the condition must be.

  bool is_active(const Parameters& parameters) const {
    return condition.empty() || parameters.get<bool>(condition) == wanted;
  }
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
  // Whether a step, and not only a button, may call `halt`.
  bool can_halt(const Parameters& parameters) const;
  bool has_births(int breed) const;

  std::string title;
  std::string about;
  std::vector<Field> fields;
  std::vector<std::string> layers;
  std::vector<Breed> breeds;
  std::vector<StateVariable> globals;
  std::vector<std::string> params;  // Those that rules read.
  std::vector<Override> loads;
  std::vector<std::string> warnings;

  RuleText text;
  std::vector<Rule> rules;
  std::vector<Phase> phases;
  std::optional<RuleId> set_up_world;
  std::optional<RuleId> build_walls;
  std::optional<RuleId> set_up_patches;
  std::optional<RuleId> patch_colour;
  std::vector<std::pair<std::string, RuleId>> measures;
  std::vector<std::pair<std::string, RuleId>> buttons;
};

// The steps of reading a model.
Rule analyse_rule(const Model& model, const RuleFunction& function, Rule::Role role, int breed);
void find_rules(Model& model, const Setting* phase_list, const Parameters& parameters);
void declare_parameters(Model& model, SceneFile& file, Parameters& parameters);
// Those of the layers, the breeds and the view, some of which depend on the rules.
void declare_later_parameters(const Model& model, Parameters& parameters);
void apply_settings(const Model& model, const SceneFile& file, Parameters& parameters);

// Makes a parameter of the view part of the run, with a warning, if anything but a colour rule reads it.
void correct_effects(Model& model, Parameters& parameters, const Place& phases_place);
// As Simulation::why_no_effect.
std::string why_no_effect(const Model& model, const Parameter& parameter, Results results);

// Of fields, layers, breeds, and the variables of each.
constexpr std::size_t most_of_a_kind = 250;

// Refuses what cannot be a name in rule code.
void check_name(const std::string& name, const Place& place);

}  // namespace myxo::agents
