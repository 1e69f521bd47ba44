#include "sim/agents/language/tree/uses.hpp"

#include <set>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

void visit_all(const Expression& expression, const std::function<void(const Expression&)>& visit) {
  for (const Expression& operand : expression.operands) visit_all(operand, visit);
  visit(expression);
}

void add_callees(const Function& function, std::set<const Function*>& seen,
                 std::vector<const Function*>& ordered) {
  if (!seen.insert(&function).second) return;
  std::vector<const Function*> direct;
  for_each_expression(function.body, [&](const Expression& it) {
    if (it.function != nullptr) direct.push_back(it.function);
  });
  for (const Function* callee : direct) add_callees(*callee, seen, ordered);
  ordered.push_back(&function);
}

std::uint64_t loops_in(const Statement& statement) {
  std::uint64_t count =
      statement.kind == Statement::Kind::loop || statement.kind == Statement::Kind::do_loop ? 1 : 0;
  for (const Statement& inner : statement.body) count += loops_in(inner);
  return count;
}

class CallChecker {
 public:
  explicit CallChecker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  // Returns how many expressions the function has, with its callees' written out in it.
  std::uint64_t size_of(const Function& function) {
    constexpr std::uint64_t largest = 1'000'000;
    const auto [known, is_new] = sizes_.emplace(&function, 0);
    if (!is_new && known->second == 0)
      diagnostics_.refuse(function.where,
                          fmt::format("{} calls itself, which a GPU cannot do", function.name),
                          "Use a loop.");
    if (!is_new) return known->second;
    std::uint64_t size = 1;
    std::vector<const Function*> callees;
    for_each_expression(function.body, [&](const Expression& it) {
      ++size;
      if (it.function != nullptr) callees.push_back(it.function);
    });
    for (const Function* callee : callees) size += size_of(*callee);
    if (size > largest) {
      diagnostics_.refuse(function.where,
                          fmt::format("with all that it calls, {} comes to more than {} operations",
                                      function.name, grouped(largest)),
                          "Each call is compiled as a copy of the function. Make fewer calls, in a loop.");
    }
    return known->second = size;
  }

 private:
  Diagnostics& diagnostics_;
  std::map<const Function*, std::uint64_t> sizes_;  // It is 0 while a function's callees are being followed.
};

}  // namespace

void for_each_expression(const Statement& statement, const std::function<void(const Expression&)>& visit) {
  for (const Expression& value : statement.values) visit_all(value, visit);
  for (const Statement& inner : statement.body) for_each_expression(inner, visit);
}

std::vector<const Function*> callees_of(const Function& function) {
  std::set<const Function*> seen;
  std::vector<const Function*> ordered;
  add_callees(function, seen, ordered);
  return ordered;
}

Uses::Uses(const Function& function) {
  for (const Function* callee : callees_of(function)) {
    for_each_expression(callee->body, [&](const Expression& it) {
      const std::uint32_t own = it.word != nullptr ? it.word->effects : 0;
      if (it.kind == Expression::Kind::parameter || (own & effect::reads_param_table) != 0)
        params.emplace(it.subject, it.where);
      if (own != 0) words.push_back(&it);
      effects |= own;
    });
  }
}

const Expression* Uses::first(std::uint32_t wanted) const {
  const auto found =
      std::ranges::find_if(words, [&](const Expression* it) { return (it->word->effects & wanted) != 0; });
  return found != words.end() ? *found : nullptr;
}

const Expression* first_reading_of_the_world(const Function& function) {
  const Expression* found = nullptr;
  for (const Function* callee : callees_of(function)) {
    for_each_expression(callee->body, [&](const Expression& it) {
      if (found != nullptr || it.word == nullptr) return;
      if ((it.word->effects & ~effect::reads_param_table) != 0 ||
          is_one_of(it.word->name, {"read_global", "read_layer", "read_own_layer", "read_own_field",
                                    "step_count", "is_wall", "is_open", "is_inside", "way_to", "distance"}))
        found = &it;
    });
  }
  return found;
}

InlinedCounts inlined_counts(const Function& function) {
  std::map<const Function*, InlinedCounts> all;
  for (const Function* each : callees_of(function)) {
    InlinedCounts& counts = all[each] = {.loops = loops_in(each->body)};
    for_each_expression(each->body, [&](const Expression& it) {
      const InlinedCounts called = it.function != nullptr ? all.at(it.function) : InlinedCounts();
      counts.expressions += 1 + called.expressions;
      counts.loops += called.loops;
      counts.deposits +=
          called.deposits + (it.word != nullptr && (it.word->effects & effect::deposits) != 0 ? 1 : 0);
    });
  }
  return all.at(&function);
}

void check_calls(const Rules& rules, Diagnostics& diagnostics) {
  CallChecker checker(diagnostics);
  Diagnostics::attempt([&] {
    for (const Function& function : rules.functions) checker.size_of(function);
  });
}

}  // namespace myxo::agents
