#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "sim/agents/language/reader/declared.hpp"
#include "sim/agents/language/reader/tokens.hpp"

namespace myxo::agents {

struct RuleFunction {
  std::string name;
  int line = 0;
  std::string returns;
  std::vector<std::string> parameter_types;  // Without spaces or `const`: "Ant*".
  // What it calls. For a word that is given a breed, a global or a measure, each with a line that names it.
  std::map<std::string, std::map<std::string, int>> calls;
};

// A model's rule code: its functions, what each of them calls, and the code that a device can safely run.
class RuleText {
 public:
  RuleText() = default;
  RuleText(std::string file, const std::vector<Token>& tokens, const SceneNames& declared);

  const std::string& file() const { return file_; }
  // Ready to compile, line for line. See reader/reader.hpp.
  const std::string& code() const { return code_; }

  const std::vector<RuleFunction>& functions() const { return functions_; }
  const RuleFunction* find(std::string_view name) const;
  std::vector<std::string> function_names() const;
  // All that `function` comes to call, with itself only if it is recursive.
  std::set<std::string> callees_of(const std::string& function) const;
  // Whether `function` comes to call `word`, by any route.
  bool reaches(const std::string& function, const std::string& word) const;
  // What `function` names to that word, by any route: each name with a line where it does.
  std::map<std::string, int> subjects_of(const std::string& function, const std::string& word) const;

  // A name of the model as the compiler sees it.
  static std::string prefixed(std::string_view name);
  static bool is_keyword(std::string_view name);

 private:
  std::string file_;
  std::string code_;
  std::vector<RuleFunction> functions_;
  std::map<std::string, std::size_t, std::less<>> places_;  // In that list, by name.
};

}  // namespace myxo::agents
