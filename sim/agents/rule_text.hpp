#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "sim/agents/tokens.hpp"

namespace myxo {

struct RuleFunction {
  std::string name;
  int line = 0;
  std::string returns;
  bool is_conditional = false;               // It stands inside an #if that only the compiler can decide.
  std::vector<std::string> parameter_types;  // Without spaces or `const`: "Ant*".
};

struct RuleCall {
  std::string name;
  int line = 0;
  int arguments = 0;
};

// A model's rule code, read just far enough to find its functions and what each of them calls.
class RuleText {
 public:
  RuleText() = default;
  RuleText(std::string file, std::string_view text, const Declared& has);

  const std::string& file() const { return file_; }
  // Ready to compile, line for line: names are prefixed, and 0.5 is a float.
  const std::string& code() const { return code_; }

  const RuleFunction* find(std::string_view name) const;
  std::vector<std::string> function_names() const;
  // Those in functions, of names that are not the model's own functions or macros.
  std::vector<RuleCall> calls_of_words() const;
  bool mentions(std::string_view name) const { return code_.find(prefixed(name)) != std::string::npos; }
  // Whether `function` comes to call `word`, by any route.
  bool reaches(const std::string& function, const std::string& word) const;
  // What `function` gives that word first, after `w`, by any route: each name with a line where it does.
  std::map<std::string, int> subjects_of(const std::string& function, const std::string& word) const;

  // A name of the model as the compiler sees it.
  static std::string prefixed(std::string_view name);
  static bool is_keyword(std::string_view name);

 private:
  class Reader;

  // With `function` itself only if it is recursive.
  std::set<std::string> callees_of(const std::string& function) const;

  std::string file_;
  std::string code_;
  std::vector<RuleFunction> functions_;
  std::vector<RuleCall> every_call_;
  std::map<std::string, std::set<std::string>> calls_;  // Of functions and of macros.
  std::map<std::pair<std::string, std::string>, std::map<std::string, int>> subjects_;  // By caller and word.
};

}  // namespace myxo
