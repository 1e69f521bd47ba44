#pragma once

#include <functional>
#include <map>
#include "sim/agents/language/tree/tree.hpp"

namespace myxo::agents {

// Calls `visit` for every expression in a statement, inner ones too.
void for_each_expression(const Statement& statement, const std::function<void(const Expression&)>& visit);

// `function` and all that it calls, directly or not, with each callee before its callers.
std::vector<const Function*> callees_of(const Function& function);

// What a function reads and changes, through any of its callees too.
struct Uses {
  explicit Uses(const Function& function);

  bool any(std::uint32_t wanted) const { return (effects & wanted) != 0; }
  // The first call of a word that has one of these effects, or null.
  const Expression* first(std::uint32_t wanted) const;

  std::uint32_t effects = 0;
  std::vector<const Expression*> words;  // The calls of words that have effects.
  std::map<int, Location> params;        // The parameters that it reads, each with a place that does.
};

// The first place at which a function depends on anything but its arguments and the parameters, or null.
const Expression* first_reading_of_the_world(const Function& function);

// What a function has, with its callees written out in it. Its calls must have been checked.
struct InlinedCounts {
  std::uint64_t expressions = 0;
  std::uint64_t loops = 0;
  std::uint64_t deposits = 0;
};
InlinedCounts inlined_counts(const Function& function);

// Refuses recursion, and rules that would be too much for a device's compiler once every call is inlined.
void check_calls(const Rules& rules, Diagnostics& diagnostics);

}  // namespace myxo::agents
