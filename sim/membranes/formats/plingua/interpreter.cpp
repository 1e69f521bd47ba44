// Runs a P-Lingua file: its globals in order, and then its module `main`.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sim/membranes/formats/plingua/assembler.hpp"

namespace myxo::membranes {
namespace plingua {
namespace {

class Interpreter {
 public:
  Interpreter(const Script& script, const Given& given) : script_(script), given_(given) {}

  Definition run() {
    perform(0, syntax_.globals);
    check_given();
    const auto main = syntax_.modules.find("main");
    if (main == syntax_.modules.end()) {
      script_.fail(script_.text.size(), "the file has no module 'main'", "Add def main() { ... }.");
    }
    in_module_ = true;
    perform(main->second.offset, Call{"main"});
    Definition definition = assembly_.finish(main->second.offset);
    definition.globals = std::move(globals_);
    return definition;
  }

 private:
  void check_given() const {
    for (const auto& entry : given_) {
      if (global_numbers_.contains(entry.first)) continue;
      std::vector<std::string> known;
      known.reserve(globals_.size());
      for (const Global& global : globals_) known.push_back(global.name);
      throw Error::input({script_.file}, fmt::format("has no global variable '{}'", entry.first),
                         suggest(entry.first, known));
    }
  }

  // Runs the statement for each value of its loops from number `loop` inwards.
  void execute(const Statement& statement, std::size_t loop) {
    const Level level(depth_);
    if (depth_ > deepest_calls) refuse_depth(statement.offset);
    evaluator_.spend(statement.offset, 2);
    if (loop < statement.loops.size()) {
      repeat(statement, loop);
      return;
    }
    for (const Loop& condition : statement.conditions) {
      const double left = evaluator_.value(condition.from).value;
      if (left == evaluator_.value(condition.to).value) return;
    }
    std::visit([&](const auto& action) { perform(statement.offset, action); }, statement.action);
  }

  [[noreturn]] void refuse_depth(Offset offset) const {
    script_.fail(offset,
                 fmt::format("calls, blocks and ranges are nested past the limit of {}", deepest_calls),
                 "A recursion needs a condition that ends it, as in 'call f(n - 1) : n <> 0;'.");
  }

  double bound(const Expressions& expression) {
    const double value = evaluator_.value(expression).value;
    return script_.is_version_5 ? std::trunc(value) : value;
  }

  void repeat(const Statement& statement, std::size_t number) {
    const Loop& loop = statement.loops[number];
    const double first = bound(loop.from) + (loop.skips_first ? 1 : 0);
    const double last = bound(loop.to) - (loop.skips_last ? 1 : 0);
    if (last < first) return;
    if (last - first > most_work) evaluator_.refuse_work(loop.variable->offset);
    const std::string name = evaluator_.spell(*loop.variable);
    const auto [entry, is_new] = evaluator_.locals.try_emplace(name);
    Number& variable = entry->second;
    const Number hidden = variable;
    const auto turns = static_cast<std::uint64_t>(last - first) + 1;
    for (std::uint64_t turn = 0; turn < turns; ++turn) {
      variable = {first + static_cast<double>(turn)};
      execute(statement, number + 1);
    }
    variable = hidden;
    if (is_new) evaluator_.locals.erase(name);
  }

  template <class Addition>
  void perform(Offset offset, const Addition& addition) {
    assembly_.add(offset, addition);
  }

  void perform(Offset /*offset*/, const Block& block) {
    for (const Statement& statement : block) execute(statement, 0);
  }

  void perform(Offset offset, const Assignment& assignment) {
    const std::uint64_t reads = evaluator_.globals_read;
    const Number value = evaluator_.value(assignment.value);
    const bool follows = evaluator_.globals_read != reads;
    const std::string& name = evaluator_.spell(assignment.variable);
    if (!in_module_) {
      set_global(offset, {name, value.value, follows}, value.is_integer, assignment.comment);
      return;
    }
    // Version 5 changes a global, where earlier ones hide it.
    const bool is_global =
        script_.is_version_5 && !evaluator_.locals.contains(name) && evaluator_.globals.contains(name);
    set(offset, is_global ? evaluator_.globals : evaluator_.locals, name, value);
  }

  void set(Offset offset, Variables& scope, const std::string& name, Number value) {
    constexpr std::uint64_t work_for_new_variable = 64;
    if (scope.insert_or_assign(name, value).second) evaluator_.spend(offset, work_for_new_variable);
  }

  void set_global(Offset offset, Global global, bool is_integer, std::string_view comment) {
    if (const auto given = given_.find(global.name); given != given_.end()) {
      global.value = given->second;
      if (!std::isfinite(global.value))
        script_.fail(offset, fmt::format("'{}' must be a finite number", global.name));
    }
    set(offset, evaluator_.globals, global.name,
        {global.value, is_integer && global.value == std::trunc(global.value)});
    const auto [entry, is_new] = global_numbers_.try_emplace(global.name, globals_.size());
    if (is_new) globals_.emplace_back();
    if (globals_.size() > most_globals) {
      script_.fail(offset, fmt::format("the file is past the limit of {} global variables", most_globals));
    }
    evaluator_.spend(offset, comment.size() / 8);
    if (is_plain(comment)) global.help = comment;
    globals_[entry->second] = std::move(global);
  }

  const Module& module_for(Offset offset, const Call& call) const {
    if (const auto found = syntax_.modules.find(call.module); found != syntax_.modules.end())
      return found->second;
    std::vector<std::string> known;
    known.reserve(syntax_.modules.size());
    for (const auto& entry : syntax_.modules) known.push_back(entry.first);
    script_.fail(offset, fmt::format("there is no module '{}'", call.module), suggest(call.module, known));
  }

  Variables arguments_for(Offset offset, const Call& call, const Module& module) {
    const std::span<const Number> evaluated = evaluator_.values(call.arguments);
    const std::vector<Number> values(evaluated.begin(), evaluated.end());
    if (values.size() != module.parameters.size()) {
      script_.fail(offset, fmt::format("the module '{}' takes {} values, and is given {}", call.module,
                                       module.parameters.size(), values.size()));
    }
    Variables arguments;
    for (std::size_t number = 0; number < values.size(); ++number) {
      const Name& parameter = module.parameters[number];
      if (!arguments.emplace(evaluator_.spell(parameter), values[number]).second) {
        script_.fail(parameter.offset, "the module has two parameters of this name");
      }
    }
    return arguments;
  }

  void perform(Offset offset, const Call& call) {
    evaluator_.spend(offset, 4 + (call.module.size() / 4));
    const Module& module = module_for(offset, call);
    // Swapping keeps the references that the caller's loops hold to their variables.
    Variables other = arguments_for(offset, call, module);
    evaluator_.locals.swap(other);
    perform(offset, module.body);
    evaluator_.locals.swap(other);
  }

  const Script& script_;
  const Given& given_;
  Syntax syntax_ = parse(script_);
  Evaluator evaluator_{script_, syntax_};
  Assembly assembly_{evaluator_};
  std::vector<Global> globals_;
  std::unordered_map<std::string, std::size_t> global_numbers_;
  bool in_module_ = false;
  int depth_ = 0;
};

}  // namespace
}  // namespace plingua

Definition parse_plingua(std::string_view text, const Place& place, const Given& given) {
  plingua::Script script{text, place.file};
  script.is_version_5 = has_include(script);
  return plingua::Interpreter(script, given).run();
}

}  // namespace myxo::membranes
