#include "sim/agents/language/emit/diagnostics.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sim/agents/language/emit/rule_source.hpp"

namespace myxo::agents {
namespace {

// Every name that the rules could have meant.
std::vector<std::string> vocabulary(const Model& model) {
  std::vector<std::string> names = model.text.function_names();
  for (const std::string& name : model.planes.visible_names()) names.push_back(name);
  names.insert(names.end(), model.params.begin(), model.params.end());
  for (const Breed& breed : model.breeds) {
    for (const StateVariable& variable : breed.state) names.push_back(variable.name);
  }
  for (const auto& [word, parameters] : language_words()) names.push_back(word);
  return names;
}

std::string advice_for_name(const Model& model, const std::string& name, bool is_member) {
  if (is_member && (name == "heading" || name == "id")) return fmt::format("Write {}(agent).", name);
  if (is_member && (name == "x" || name == "y"))
    return fmt::format("An agent's is position(agent).{}.", name);
  if (!is_member && std::ranges::count(model.params, name) > 0) return fmt::format("Write param({}).", name);
  if (!is_member && std::ranges::count(model.globals, name, &StateVariable::name) > 0)
    return fmt::format("Write global({}).", name);
  for (const Breed& breed : model.breeds) {
    if (!is_member && std::ranges::count(breed.state, name, &StateVariable::name) > 0)
      return fmt::format("Write self->{}.", name);
  }
  const std::vector<std::string> known = vocabulary(model);
  const auto nearest = nearest_name(name, known);
  // A name of two letters is near too many others for a guess to help.
  if (nearest && *nearest != name && name.size() > 2) return suggest(name, known);
  return is_member ? ""
                   : "docs/reference/rules.md lists the words, and docs/guide/porting.md those that stand "
                     "for NetLogo's.";
}

std::string advice_for(const Model& model, std::string_view message) {
  const auto says = [&](const char* words) { return message.find(words) != std::string_view::npos; };
  if (says("read-only") || says("const-qualified") || says("modifiable lvalue"))
    return "An agent can change only itself. To change another, use give.";
  if (says("const ") && (says("discards") || says("incompatible")))
    return "Another agent is a const pointer, so declare the function's parameter with const.";
  if (says("operands") || says("unary expression"))
    return "Signs such as + are for numbers. Vectors have add, subtract and scale.";
  if (says("subscripted value") || says("pointer-to-object")) return "Only an array can be indexed.";
  if (says("Patch") && says(" *")) return "The patch that an agent stands on is here(self).";
  const std::size_t open = message.find_first_of("'\"");
  if (open == std::string_view::npos ||
      !(says("undefined") || says("undeclared") || says("implicit") || says("no member")))
    return {};
  const auto quoted = split(message, message[open]);
  // NVRTC names the struct first and the member last.
  return advice_for_name(model,
                         std::string(says("has no member") && quoted.size() > 3 ? quoted[3] : quoted[1]),
                         says("no member"));
}

std::string in_users_names(const Model& model, std::string message) {
  if (std::ranges::count(model.breeds, "Cell", &Breed::type) == 0)
    message = replace_all(std::move(message), "Cell", "Patch");
  for (const char* noise : {"error: ", "rule_", "__private ", "__private"})
    message = replace_all(std::move(message), noise, "");
  return message;
}

}  // namespace

// NVRTC writes "FILE(3): error: WHAT", PoCL "error: FILE:3:9: WHAT", and other clangs "FILE:3:9: error:
// WHAT".
Error explain_log(const Model& model, const std::string& log) {
  for (const std::string_view line : split(log, '\n')) {
    const std::size_t at = line.find(rules_label);
    const std::size_t start = line.find(": ", at);
    if (start == std::string_view::npos || line.find("error") == std::string_view::npos) continue;
    const std::string_view rest = line.substr(at + rules_label.size() + 1);
    const int number = parse_number<int>(rest.substr(0, rest.find_first_of(":)"))).value_or(0);
    // Each compiler wraps the message of LIMIT_SIZE in words of its own.
    if (const std::size_t own = line.find("a variable may hold"); own != std::string_view::npos)
      return Error::input({model.text.file(), number}, std::string(split(line.substr(own), '"').front()));
    const std::string message = in_users_names(model, std::string(line.substr(start + 2)));
    return Error::input({model.text.file(), number}, message, advice_for(model, message));
  }
  return Error::input({model.text.file()}, "the rules do not compile:\n" + replace_all(log, "rule_", ""));
}

}  // namespace myxo::agents
