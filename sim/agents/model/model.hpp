#pragma once

#include <map>

#include "sim/agents/language/reader/rule_text.hpp"
#include "sim/agents/model/breed_access.hpp"
#include "sim/agents/model/kernel_types.h"
#include "sim/agents/model/variables.hpp"
#include "sim/fields/plane_registry.hpp"
#include "sim/simulation.hpp"

namespace myxo::agents {

// These stand where a breed's number is expected, for a rule of the patches or of the world itself.
constexpr int patches = -1;
constexpr int whole_world = -2;

constexpr std::uint32_t most_agents = 2'000'000'000;  // In one breed.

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
  std::map<std::string, int> parameters;  // The parameters that it reads, each with a line that does.
  std::map<int, BreedAccess> access;      // By breed.
  std::vector<int> breed_views;  // The breeds that it searches or sprouts. Its kernel has arguments for each.
  std::vector<std::size_t> reads_measures;  // Indices into Model::measures.

  bool makes_claims() const { return claims_patches || claims_agents; }
};

// An index into Model::rules.
using RuleId = std::size_t;

struct Breed {
  std::string name;
  std::string type;  // "RedAnt" for red_ant.
  std::vector<StateVariable> state;
  int rounds = 1;  // How many rounds of claims a phase may have.
  std::optional<RuleId> set_up;
  std::optional<RuleId> born;
  std::optional<RuleId> settle;
  RuleId colour = 0;
};

struct Phase {
  std::optional<RuleId> rule;  // In a phase without a rule, the fields diffuse.
  std::string condition;       // The true-or-false parameter that switches it, if any.
  bool wanted = true;          // It runs while that parameter has this value.

  bool is_active(const Parameters& parameters) const {
    return condition.empty() || parameters.get<bool>(condition) == wanted;
  }
};

// What a model's file and rules declare. Its adjustable values are in the parameter table instead.
struct Model {
  // Fills `parameters`, and refuses anything in the file that it does not understand.
  Model(SceneFile& file, Parameters& parameters);

  // The visible planes, then the breeds: all that can be drawn, loaded or exported.
  std::vector<std::string> part_names() const;
  std::optional<int> find_breed(std::string_view name) const;
  // Whether a step, and not only a button, may call `halt`.
  bool can_halt(const Parameters& parameters) const;
  bool has_births(int breed) const;

  std::string title;
  std::string about;
  PlaneRegistry planes;
  std::vector<Breed> breeds;
  std::vector<StateVariable> globals;
  std::vector<std::string> params;  // The names of the model's own parameters.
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

// How many agents a breed has at a reset, from its count or its density.
std::uint32_t starting_count(const Parameters& parameters, const Breed& breed);

// The stages of reading a model, which its constructor calls.
Rule analyse_rule(const Model& model, const RuleFunction& function, Rule::Role role, int breed);
void find_rules(Model& model, const Setting* phase_list, const Parameters& parameters);
void declare_parameters(Model& model, SceneFile& file, Parameters& parameters);
// Declares the parameters of the layers, the breeds and the view, some of which depend on the rules.
void declare_later_parameters(const Model& model, Parameters& parameters);
void apply_settings(const Model& model, const SceneFile& file, Parameters& parameters);

// A parameter that is declared to affect only the view may be read by a rule that is not for colours. This
// makes it a live parameter, with a warning.
void correct_effects(Model& model, Parameters& parameters, const Place& phases_place);
// See Simulation::why_no_effect.
std::string why_no_effect(const Model& model, const Parameter& parameter, Results results);

// The limit on fields, on layers, on breeds, on globals and on the variables of a breed.
constexpr std::size_t most_of_a_kind = 250;

// Refuses what cannot be a name in rule code.
void check_name(const std::string& name, const Place& place);

}  // namespace myxo::agents
