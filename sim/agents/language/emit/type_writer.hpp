#pragma once

#include <map>
#include "sim/agents/language/tree/tree.hpp"

namespace myxo::agents {

// Declares the types that one rule uses. A type is named after what it holds, and its declaration is guarded.
// So the code of a rule is the same whichever others it is compiled with.
class TypeWriter {
 public:
  explicit TypeWriter(const Rules& rules) : rules_(rules) {}

  const std::string& name_of(const Type* type);
  // Also declares load_NAME, store_NAME and fetch_NAME for the type.
  const std::string& name_of_agent(int breed) { return name_of(rules_.agents.at(breed)); }
  // What follows a value to give one of its parts, such as ".m2" or ".at[0]".
  static std::string path_to(const Type* type, int part);

  const std::string& declarations() const { return declarations_; }

 private:
  static std::string agent_functions(const Type* type, const std::string& name);

  const Rules& rules_;
  std::map<const Type*, std::string> names_;
  std::string declarations_;
};

}  // namespace myxo::agents
