#include "sim/agents/model/stale_reads.hpp"

#include "base/text.hpp"
#include "sim/agents/language/tree/uses.hpp"

namespace myxo::agents {
namespace {

// What may have been changed on the way to one point of a rule.
struct Changes {
  std::set<int> globals;  // By their first words.
  std::set<double> planes;

  void add(const Changes& other) {
    globals.insert(other.globals.begin(), other.globals.end());
    planes.insert(other.planes.begin(), other.planes.end());
  }
};

// Goes through the rule in the order in which it runs.
class StaleReadFinder {
 public:
  StaleReadFinder(const Rules& rules, int owner, Diagnostics& diagnostics)
      : rules_(rules), is_world_(owner == whole_world), diagnostics_(diagnostics) {}

  void visit(const Function& function) {
    const Changes outer = std::exchange(at_returns_, {});
    visit(function.body);
    now_.add(std::exchange(at_returns_, outer));
  }

 private:
  void visit(const Statement& statement) {
    if (statement.kind == Statement::Kind::branch) return visit_branch(statement);
    // A second turn shows what the first leaves for the others, in the inner loops too.
    const bool is_outermost_loop =
        statement.kind == Statement::Kind::loop && !std::exchange(is_in_loop_, true);
    for (int turn = is_outermost_loop ? 2 : 1; turn > 0; --turn) {
      for (const Expression& value : statement.values) visit(value);
      for (const Statement& inner : statement.body) visit(inner);
    }
    if (is_outermost_loop) is_in_loop_ = false;
    if (statement.kind == Statement::Kind::leave) at_returns_.add(std::exchange(now_, {}));
  }

  void visit_branch(const Statement& branch) {
    Changes after;
    for (std::size_t i = 0; i < branch.body.size(); ++i) {
      if (i < branch.values.size()) visit(branch.values[i]);
      const Changes otherwise = i < branch.values.size() ? now_ : Changes();
      visit(branch.body[i]);
      after.add(std::exchange(now_, otherwise));
    }
    now_.add(after);
  }

  void visit(const Expression& node) {
    for (const Expression& operand : node.operands) visit(operand);
    if (node.function != nullptr) visit(*node.function);
    if (node.word == nullptr) return;
    const auto has = [&](std::uint32_t effects) { return (node.word->effects & effects) != 0; };
    if (has(effect::moves | effect::dies)) now_.planes.clear();
    if (is_world_ && has(effect::sets_global | effect::adds_to_global)) now_.globals.insert(node.subject);
    if (has(effect::reads_statistic) && !now_.globals.empty() && reads_changed_global(node.subject)) {
      diagnostics_.report(
          node.where,
          "this is worked out before the rule begins, so it would miss what the rule does to a global",
          "Put it in a step of its own, after this one.");
    }
    // An agent may well read one patch after it has changed another.
    if (node.operands.size() < 2 || !node.operands[0].is_literal()) return;
    const Word* patch = node.operands[1].word;
    if (!is_world_ && (patch == nullptr || patch->name != "patch_of")) return;
    if (has(effect::assigns_plane | effect::adds_to_layer)) now_.planes.insert(node.operands[0].number);
    if (is_one_of(node.word->name, {"read_field", "read_layer"}) &&
        now_.planes.contains(node.operands[0].number)) {
      diagnostics_.warn(
          node.where,
          "the rule's own change to this takes effect when the phase ends, so this is still the old value. "
          "Read it in a later phase, or repeat the phase.");
    }
  }

  bool reads_changed_global(int statistic) const {
    std::set<int> seen{statistic};
    bool is_found = false;
    for (std::vector<int> waiting{statistic}; !waiting.empty();) {
      const Statistic& next = rules_.statistics[waiting.back()];
      waiting.pop_back();
      const auto follow = [&](int other) {
        if (seen.insert(other).second) waiting.push_back(other);
      };
      std::ranges::for_each(next.arguments, follow);
      if (next.function == nullptr) continue;
      for (const Function* function : callees_of(*next.function)) {
        for_each_expression(function->body, [&](const Expression& it) {
          if (it.word == nullptr) return;
          if ((it.word->effects & effect::reads_statistic) != 0) follow(it.subject);
          is_found = is_found || (it.word->name == "read_global" && now_.globals.contains(it.subject));
        });
      }
    }
    return is_found;
  }

  const Rules& rules_;
  bool is_world_;
  Diagnostics& diagnostics_;
  Changes now_;
  Changes at_returns_;
  bool is_in_loop_ = false;
};

}  // namespace

void find_stale_reads(const Rules& rules, const Rule& rule, Diagnostics& diagnostics) {
  if (rule.has(effect::sets_global | effect::adds_to_global | effect::assigns_plane | effect::adds_to_layer))
    StaleReadFinder(rules, rule.breed, diagnostics).visit(*rule.function);
}

}  // namespace myxo::agents
