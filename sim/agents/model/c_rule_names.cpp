#include "sim/agents/model/c_rule_names.hpp"

#include "base/text.hpp"
#include "sim/agents/language/tree/uses.hpp"

namespace myxo::agents {
namespace {

std::string prefix_of_rules(const Model& model, int owner) {
  return (owner >= 0 ? model.breeds[owner].name : owner == patches ? "patch" : "world") + "_";
}

}  // namespace

void check_signature(Model& model, const EntryPoint& entry, Rule::Role role, int owner) {
  using enum Rule::Role;
  const Type* result = role == build_walls ? types::boolean
                       : role == measure   ? types::real
                       : role == colour    ? types::colour
                                           : types::nothing;
  if (entry.is_well_formed && entry.owner == owner && entry.function->result == result &&
      entry.takes_outcome == (role == settle))
    return;
  const std::string self = owner == whole_world ? ""
                           : owner == patches   ? "Patch self, "
                                                : model.breeds[owner].type + "* self, ";
  model.diagnostics.refuse(
      entry.function->where,
      fmt::format("this rule must be declared as: {} {}({}World* w{})", result->kernel_name, entry.name, self,
                  role == settle ? ", bool won" : ""));
}

void check_unused_functions(Model& model) {
  std::vector<std::string> usual{"patch_wall",   "patch_setup", "patch_step",
                                 "patch_colour", "world_setup", "world_step"};
  for (const Breed& breed : model.breeds) {
    for (const char* role : {"_setup", "_step", "_settle", "_born", "_colour"})
      usual.push_back(breed.name + role);
  }
  std::set<const Function*> run;
  for (const Rule& rule : model.rules) {
    if (rule.function != nullptr)
      std::ranges::copy(callees_of(*rule.function), std::inserter(run, run.end()));
  }
  std::set<const Function*> called;
  for (const Function& function : model.code->functions)
    for_each_expression(function.body, [&](const Expression& it) { called.insert(it.function); });

  for (const EntryPoint& entry : model.code->entry_points) {
    if (run.contains(entry.function)) continue;
    const Location& where = entry.function->where;
    const auto nearest =
        std::ranges::count(usual, entry.name) == 0 ? nearest_name(entry.name, usual) : std::nullopt;
    const bool is_like_phase =
        entry.is_well_formed && !entry.takes_outcome && entry.function->result == types::nothing;
    if (nearest && edit_distance(lower_case(entry.name), *nearest) <= 2 &&
        model.code->find(*nearest) == nullptr) {
      model.diagnostics.report(where, fmt::format("nothing calls {}", entry.name),
                               suggest(entry.name, usual));
    } else if (called.contains(entry.function)) {
      continue;
    } else if (is_like_phase && entry.name.starts_with(prefix_of_rules(model, entry.owner))) {
      model.diagnostics.report(
          where, fmt::format("{} would never run", entry.name),
          "List it in the scene's phases, call it from another rule, or put #if 0 round it.");
    } else {
      const std::string advice =
          !entry.is_well_formed ? ""
          : is_like_phase
              ? fmt::format(" A rule is named {0}step or {0}setup, or is listed in the scene's phases.",
                            prefix_of_rules(model, entry.owner))
              : " A measure's name begins with measure_.";
      model.diagnostics.warn(where, fmt::format("nothing calls {}, so it never runs.{}", entry.name, advice));
    }
  }
}

}  // namespace myxo::agents
