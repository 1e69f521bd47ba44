// Works out what a rule needs of the engine from the words that it uses, and checks that its role allows
// them.

#include <algorithm>

#include "base/text.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {
namespace {

using Role = Rule::Role;
using Words = std::initializer_list<const char*>;

// A kernel takes eight arguments for each such breed, and OpenCL promises only 1,024 bytes for all arguments.
constexpr std::size_t most_viewed_breeds = 4;
const Words search_words{"for_each_near", "for_each_around", "for_each_on", "occupant", "count_on"};

class NeedsFinder {
 public:
  NeedsFinder(const Model& model, const RuleFunction& function, Role role, int breed)
      : model_(model), function_(function), rule_{role, breed, function.name, function.line} {}

  Rule analyse() {
    check_signature();
    check_words();
    rule_.counts_heads = uses({"head_count", "free_neighbour"});
    rule_.counts_breeds = uses({"count_of"});
    rule_.claims_patches = uses({"claim"});
    rule_.claims_agents = uses({"claim_agent"});
    rule_.changes_layers = uses({"add_to_layer", "set_layer"});
    rule_.sets_fields = uses({"set_field"});
    rule_.adds_to_globals = uses({"add_to_global"});
    rule_.halts = uses({"halt"});
    rule_.reads_population = uses({"population"});
    rule_.deposits = uses({"deposit", "deposit_at"});
    rule_.draws_at_random = uses({"random", "random_between", "random_int", "random_normal", "chance",
                                  "random_patch", "free_neighbour"});
    if (uses({"param"})) rule_.parameters = model_.text.subjects_of(function_.name, "param");
    if (rule_.makes_claims() && rule_.role == Role::act && !model_.breeds[rule_.breed].settle) {
      const Breed& owner = model_.breeds[rule_.breed];
      refuse(fmt::format("{} uses claim, so the model needs: void {}_settle({}* self, World* w, bool won)",
                         function_.name, owner.name, owner.type));
    }
    find_access();
    named_by({"global", "set_global", "add_to_global"}, "global", model_.globals, &StateVariable::name);
    rule_.reads_measures = named_by({"measure"}, rule_.role == Role::measure ? "earlier measure" : "measure",
                                    model_.measures, &std::pair<std::string, RuleId>::first);
    return rule_;
  }

 private:
  // A function that the model defines hides the word of the same name.
  bool uses(Words words) const {
    return std::ranges::any_of(words, [&](const char* word) {
      return model_.text.find(word) == nullptr && model_.text.reaches(function_.name, word);
    });
  }

  void check_signature() const {
    const Role role = rule_.role;
    const char* returns = role == Role::build_walls ? "bool"
                          : role == Role::measure   ? "float"
                          : role == Role::colour    ? "Colour"
                                                    : "void";
    std::vector<std::string> types;
    if (rule_.breed != whole_world)
      types.push_back(rule_.breed == patches ? "Patch" : model_.breeds[rule_.breed].type + "*");
    const std::string self = types.empty() ? "" : types.front() + " self, ";
    types.emplace_back("World*");
    if (role == Role::settle) types.emplace_back("bool");
    if (function_.returns == returns && function_.parameter_types == types) return;
    refuse(fmt::format("this rule must be declared as: {} {}({}World* w{})", returns, function_.name, self,
                       role == Role::settle ? ", bool won" : ""));
  }

  void allow_only_if(bool allowed, Words words, const char* where) const {
    for (const char* word : words) {
      if (!allowed && uses({word}))
        refuse(fmt::format("{} uses {}, which is only for {}", function_.name, word, where));
    }
  }

  void check_words() const {
    const bool acts = rule_.role == Role::act || rule_.role == Role::settle;
    const bool changes = acts || rule_.role == Role::set_up;
    const bool of_new_agents = rule_.role == Role::set_up && rule_.breed >= 0;
    allow_only_if(changes, {"deposit", "deposit_at", "add_to_layer", "add_to_global"},
                  "rules that set up or act");
    allow_only_if(changes && rule_.breed == patches, {"set_field", "set_layer"}, "a patch's own rule");
    allow_only_if(changes && rule_.breed == whole_world, {"set_global"},
                  "the world's own rules; add_to_global is for any");
    allow_only_if(acts && rule_.breed >= 0, {"claim", "claim_agent", "hatch", "die"}, "an agent's phase");
    allow_only_if(acts, {"give", "kill", "halt"}, "phases and buttons");
    allow_only_if(changes && !of_new_agents, {"sprout"},
                  "phases, buttons and the set-up of the world or its patches");
    allow_only_if(!of_new_agents, search_words,
                  "rules that run on a whole breed, and not on its newcomers alone");
    allow_only_if(!of_new_agents, {"measure"},
                  "rules that run on a whole breed, and not on its newcomers alone");
    allow_only_if(rule_.role == Role::colour, {"field_colour"}, "colour rules");
  }

  // The indices into `things` of those that the rule names as arguments of these words.
  std::vector<std::size_t> named_by(Words words, const char* kind, const auto& things, auto name_of) const {
    std::vector<std::string> names(things.size());
    std::ranges::transform(things, names.begin(), name_of);
    std::set<std::size_t> places;
    for (const char* word : words) {
      if (!uses({word})) continue;
      for (const auto& [name, line] : model_.text.subjects_of(function_.name, word)) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) {
          throw Error::input({model_.text.file(), line}, fmt::format("there is no {} '{}'", kind, name),
                             names.empty() ? "" : suggest(name, names));
        }
        places.insert(found - names.begin());
      }
    }
    return {places.begin(), places.end()};
  }

  void find_access() {
    const auto breeds_in = [&](Words words) {
      return named_by(words, "type of agent", model_.breeds, &Breed::type);
    };
    breeds_in({"count_of"});
    for (const std::size_t breed : breeds_in(search_words)) {
      rule_.access[static_cast<int>(breed)] |=
          {.claims = rule_.claims_agents, .gives = uses({"give"}), .kills = uses({"kill"})};
    }
    for (const std::size_t breed : breeds_in({"for_each_near", "for_each_around", "for_each_on"}))
      rule_.access[static_cast<int>(breed)].iterates = true;
    for (const std::size_t breed : breeds_in({"occupant", "count_on"}))
      rule_.access[static_cast<int>(breed)].samples = true;
    for (const std::size_t breed : breeds_in({"sprout"}))
      rule_.access[static_cast<int>(breed)].sprouts = true;
    for (const auto& [breed, access] : rule_.access) rule_.breed_views.push_back(breed);
    if (rule_.breed_views.size() > most_viewed_breeds)
      refuse(
          fmt::format("{} looks at or sprouts more than {} breeds. Give some of the work to another phase.",
                      function_.name, most_viewed_breeds));
    if (uses({"hatch", "die"}))
      rule_.access[rule_.breed] |= {.kills = uses({"die"}), .hatches = uses({"hatch"})};
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw Error::input({model_.text.file(), function_.line}, cause);
  }

  const Model& model_;
  const RuleFunction& function_;
  Rule rule_;
};

}  // namespace

Rule analyse_rule(const Model& model, const RuleFunction& function, Rule::Role role, int breed) {
  return NeedsFinder(model, function, role, breed).analyse();
}

}  // namespace myxo::agents
