#include "sim/agents/language/reader/rule_text.hpp"

#include "sim/agents/language/reader/macros.hpp"
#include "sim/agents/language/reader/reader.hpp"

namespace myxo::agents {

RuleText::RuleText(std::string file, const std::vector<Token>& tokens, const SceneNames& declared)
    : file_(std::move(file)) {
  Cursor cursor(file_, expand_macros(file_, tokens, declared));
  functions_ = RuleReader(cursor, declared).read();
  code_ = cursor.code();
  if (functions_.empty()) throw Error::input({file_}, "the rules hold no functions");
  for (const RuleFunction& function : functions_) places_.emplace(function.name, places_.size());
  for (const RuleFunction& function : functions_) {
    if (reaches(function.name, function.name)) {
      throw Error::input({file_, function.line},
                         fmt::format("{} calls itself, which a GPU cannot do", function.name), "Use a loop.");
    }
  }
}

const RuleFunction* RuleText::find(std::string_view name) const {
  const auto found = places_.find(name);
  return found == places_.end() ? nullptr : &functions_[found->second];
}

std::vector<std::string> RuleText::function_names() const {
  std::vector<std::string> names(functions_.size());
  std::ranges::transform(functions_, names.begin(), &RuleFunction::name);
  return names;
}

std::set<std::string> RuleText::callees_of(const std::string& function) const {
  std::set<std::string> seen;
  std::vector<std::string> waiting{function};
  while (!waiting.empty()) {
    const RuleFunction* caller = find(waiting.back());
    waiting.pop_back();
    if (caller == nullptr) continue;
    for (const auto& [callee, subjects] : caller->calls) {
      if (seen.insert(callee).second) waiting.push_back(callee);
    }
  }
  return seen;
}

bool RuleText::reaches(const std::string& function, const std::string& word) const {
  return callees_of(function).contains(word);
}

std::map<std::string, int> RuleText::subjects_of(const std::string& function, const std::string& word) const {
  std::set<std::string> callers = callees_of(function);
  callers.insert(function);
  std::map<std::string, int> all;
  for (const RuleFunction& caller : functions_) {
    const auto found = caller.calls.find(word);
    if (callers.contains(caller.name) && found != caller.calls.end())
      all.insert(found->second.begin(), found->second.end());
  }
  return all;
}

bool RuleText::is_keyword(std::string_view name) {
  return is_one_of(name, {"void",   "bool", "int",     "unsigned", "float",  "const", "true",     "false",
                          "if",     "else", "for",     "while",    "do",     "break", "continue", "return",
                          "switch", "case", "default", "typedef",  "struct", "enum",  "defined"});
}

std::string RuleText::prefixed(std::string_view name) {
  // `x`, `y` and `w` are members of the engine's own types.
  return std::string(is_keyword(name) || is_one_of(name, {"x", "y", "w"}) ? "" : "rule_").append(name);
}

}  // namespace myxo::agents
