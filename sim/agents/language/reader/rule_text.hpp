#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "sim/agents/language/reader/scene_names.hpp"
#include "sim/agents/language/reader/tokens.hpp"

namespace myxo::agents {

struct RuleFunction {
  std::string name;
  int line = 0;
  std::string returns;
  std::vector<std::string> parameter_types;  // Without spaces or `const`: "Ant*".
  // The functions and words that it calls. For a word that takes the name of a breed, a global, a measure or
  // a parameter, this also has those names, each with a line that uses it.
  std::map<std::string, std::map<std::string, int>> calls;
};

// A model's rule code: its functions, what each of them calls, and the code that a device can safely run.
class RuleText {
 public:
  RuleText() = default;
  RuleText(std::string file, const std::vector<Token>& tokens, const SceneNames& declared);

  const std::string& file() const { return file_; }
  // The code to compile, whose lines match those of the user's file. See reader.hpp.
  const std::string& code() const { return code_; }

  const std::vector<RuleFunction>& functions() const { return functions_; }
  const RuleFunction* find(std::string_view name) const;
  std::vector<std::string> function_names() const;
  // All that `function` calls, directly or not. It includes `function` only if that is recursive.
  std::set<std::string> callees_of(const std::string& function) const;
  // Whether `function` calls `word`, directly or not.
  bool reaches(const std::string& function, const std::string& word) const;
  // The names that `function` passes to that word, directly or not, each with a line that does.
  std::map<std::string, int> subjects_of(const std::string& function, const std::string& word) const;

  // A name of the model as the compiler sees it.
  static std::string prefixed(std::string_view name);
  static bool is_keyword(std::string_view name);

 private:
  std::string file_;
  std::string code_;
  std::vector<RuleFunction> functions_;
  std::map<std::string, std::size_t, std::less<>> places_;  // Indices into `functions_`, by name.
};

}  // namespace myxo::agents
