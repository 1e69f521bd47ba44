#pragma once

#include "sim/agents/language/emit/type_writer.hpp"

namespace myxo::agents {

// A place in the rules at which a fault, a note or a print can happen. Kernels number them from 1, and 0 is
// the rule itself.
struct Site {
  Location where;
  int subject = -1;  // For `print` and `assert`, an index into the messages.

  auto operator<=>(const Site&) const = default;
};

// What the functions of one rule share.
struct RuleWriting {
  const std::vector<Parameter>& params;
  std::string prefix;  // Of the names of its functions.
  TypeWriter types;
  std::map<const Function*, std::string> function_names;
  std::map<Site, int> sites;
  std::vector<int> tables;  // The statistics whose buffers it reads.
};

// Returns the kernel code of a function, whose callees must have been written. No name of the user's is in
// it.
//
// C leaves the order of evaluation open, so each operation that has an effect becomes a step of its own,
// which stores its result in a temporary variable. Steps are statements, or are joined by commas where only
// an expression can stand.
std::string write_function(const Function& function, RuleWriting& rule);

}  // namespace myxo::agents
