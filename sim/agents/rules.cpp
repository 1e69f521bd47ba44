#include "sim/agents/rules.hpp"

#include "base/text.hpp"
#include "sim/agents/rule_source.hpp"

namespace myxo {
namespace {

const char* cause_of(unsigned kind) {
  switch (kind) {
    case fault_deposit_overflow:
      return "more than 2 million drops fell on one cell in one step";
    case fault_bad_angle:
      return "an angle is not a number, or is beyond a billion degrees";
    case fault_bad_distance:
      return "a distance is not a number, or is beyond 32,000 cells";
    case fault_bad_position:
      return "a position is not a number, or is beyond a billion cells";
    case fault_bad_limit:
      return "random_int needs a limit of at least 1";
    case fault_not_a_field:
      return "what was given as a field is not one";
    case fault_not_a_layer:
      return "what was given as a layer is not one";
    case fault_no_drop:
      return "this field takes no deposits, as the scene gives it no drop";
    case fault_bad_state:
      return "a rule left an agent's state infinite or not a number";
    case fault_bad_radius:
      return "a radius is not a number from 0 to 100,000";
    case fault_bad_amount:
      return "an amount is not a number, or is beyond a million";
    case fault_sum_overflow:
      return "more was added up than a sum can hold";
    case fault_no_agent:
      return "this is no agent that a loop or occupant has found";
    case fault_not_itself:
      return "an agent can hatch or die only itself; kill is for another";
    case fault_bad_litter:
      return "the number of births must be from 0 to 100,000";
    case fault_beyond_edge:
      return "nothing can sprout beyond the world's edge";
    default:
      return "a value is infinite or not a number";
  }
}

// Every name that the rules could have meant.
std::vector<std::string> vocabulary(const Model& model) {
  std::vector<std::string> names = model.text.function_names();
  for (const std::string& name : model.plane_names()) names.push_back(name);
  names.insert(names.end(), model.params.begin(), model.params.end());
  for (const Breed& breed : model.breeds) {
    for (const StateVariable& variable : breed.state) names.push_back(variable.name);
  }
  for (const std::string& word : language_words()) names.push_back(word);
  return names;
}

std::string advice_for(const Model& model, std::string_view complaint) {
  const std::size_t open = complaint.find_first_of("'\"");
  const auto says = [&](const char* words) { return complaint.find(words) != std::string_view::npos; };
  if (says("read-only") || says("const-qualified") || says("modifiable lvalue"))
    return "An agent can change only itself. To change another, use give.";
  if (says("const ") && (says("discards") || says("incompatible")))
    return "Another agent is a const pointer, so declare the function's parameter with const.";
  if (open == std::string_view::npos ||
      !(says("undefined") || says("undeclared") || says("implicit") || says("no member"))) {
    return {};
  }
  const auto quoted = split(complaint, complaint[open]);
  // NVRTC names the struct first and the member last.
  const std::string_view name = says("has no member") && quoted.size() > 3 ? quoted[3] : quoted[1];
  const std::vector<std::string> known = vocabulary(model);
  const auto nearest = nearest_name(name, known);
  return nearest && *nearest != name ? suggest(name, known) : "";
}

// NVRTC writes "FILE(3): error: WHAT", PoCL "error: FILE:3:9: WHAT", and other clangs "FILE:3:9: error:
// WHAT".
Error explain_log(const Model& model, const std::string& log) {
  for (const std::string_view line : split(log, '\n')) {
    const std::size_t at = line.find(rules_label);
    const std::size_t start = line.find(": ", at);
    if (start == std::string_view::npos || line.find("error") == std::string_view::npos) continue;
    const std::string_view rest = line.substr(at + rules_label.size() + 1);
    const int number = parse_number<int>(rest.substr(0, rest.find_first_of(":)"))).value_or(0);
    const std::string complaint =
        replace_all(replace_all(std::string(line.substr(start + 2)), "error: ", ""), "rule_", "");
    return Error::input({model.text.file(), number}, complaint, advice_for(model, complaint));
  }
  return Error::input({model.text.file()}, "the rules do not compile:\n" + replace_all(log, "rule_", ""));
}

}  // namespace

std::vector<Kernel> compile_rules(Device& device, const Model& model, const Parameters& parameters) {
  std::vector<Kernel> kernels;
  if (model.rules.empty() && model.text.code().empty()) return kernels;
  const Program program = device.try_compile(rule_source(model, parameters));
  if (!program.compiled()) throw explain_log(model, program.log());
  kernels.reserve(model.rules.size());
  for (RuleId id = 0; id < model.rules.size(); ++id) kernels.push_back(program.kernel(kernel_name(id)));
  return kernels;
}

Error explain_fault(const Model& model, const Fault& fault) {
  const std::string where = fmt::format("cell ({}, {}) in step {}", fault.x, fault.y, fault.step);
  if (fault.kind == fault_field_overflow) {
    return Error::failure(
        fmt::format("{} became infinite or not a number at {}", model.fields.at(fault.subject).name, where),
        "Raise its evaporation or add less to it, and reset.");
  }
  const Rule& rule = model.rules.at(fault.subject);
  const std::string who = rule.breed == whole_world ? fmt::format("step {}", fault.step)
                          : rule.breed == patches
                              ? where
                              : fmt::format("{} {} at {}", model.breeds.at(rule.breed).name, fault.id, where);
  return Error::input({model.text.file(), fault.line > 0 ? static_cast<int>(fault.line) : rule.line},
                      fmt::format("{}, in {} for {}", cause_of(fault.kind), rule.function, who));
}

}  // namespace myxo
