// Runs a P-Lingua file: its globals in order, and then its module `main`.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sim/membranes/formats/plingua/assembler.hpp"
#include "sim/membranes/formats/plingua/wordings.hpp"

namespace myxo::membranes {
namespace plingua {
namespace {

class Interpreter {
 public:
  Interpreter(const SourceFile& source, const GlobalOverrides& overrides)
      : source_(source), overrides_(overrides) {}

  Definition run() {
    perform(0, syntax_.globals);
    check_overrides();
    const auto main = syntax_.modules.find("main");
    if (main == syntax_.modules.end()) {
      source_.fail(source_.text.size(), "the file has no module 'main'", "Add def main() { ... }.");
    }
    in_module_ = true;
    perform(main->second.offset, Call{"main"});
    Definition definition = assembler_.finish(main->second.offset);
    definition.globals = std::move(globals_);
    definition.wordings = read_wordings(source_, definition);
    return definition;
  }

 private:
  void check_overrides() const {
    for (const auto& entry : overrides_) {
      if (global_numbers_.contains(entry.first)) continue;
      std::vector<std::string> known;
      known.reserve(globals_.size());
      for (const Global& global : globals_) known.push_back(global.name);
      throw Error::input({source_.file}, fmt::format("has no global variable '{}'", entry.first),
                         suggest(entry.first, known));
    }
  }

  // Runs the statement for each value of its loops from number `loop` inwards.
  void execute(const Statement& statement, std::size_t loop) {
    const DepthGuard guard(depth_);
    if (depth_ > deepest_calls) refuse_depth(statement.offset);
    evaluator_.count_work(statement.offset, 2);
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
    source_.fail(offset,
                 fmt::format("calls, blocks and ranges are nested past the limit of {}", deepest_calls),
                 "A recursion needs a condition that ends it, as in 'call f(n - 1) : n <> 0;'.");
  }

  double bound(const Expressions& expression) {
    const double value = evaluator_.value(expression).value;
    return source_.is_version_5 ? std::trunc(value) : value;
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
    const auto iterations = static_cast<std::uint64_t>(last - first) + 1;
    for (std::uint64_t iteration = 0; iteration < iterations; ++iteration) {
      variable = {first + static_cast<double>(iteration)};
      execute(statement, number + 1);
    }
    variable = hidden;
    if (is_new) evaluator_.locals.erase(name);
  }

  template <class Addition>
  void perform(Offset offset, const Addition& addition) {
    assembler_.add(offset, addition);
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
    // In version 5 an assignment changes a global. In earlier versions it makes a local that hides the
    // global.
    const bool is_global =
        source_.is_version_5 && !evaluator_.locals.contains(name) && evaluator_.globals.contains(name);
    set(offset, is_global ? evaluator_.globals : evaluator_.locals, name, value);
  }

  void set(Offset offset, Variables& scope, const std::string& name, Number value) {
    constexpr std::uint64_t work_for_new_variable = 64;
    if (scope.insert_or_assign(name, value).second) evaluator_.count_work(offset, work_for_new_variable);
  }

  void set_global(Offset offset, Global global, bool is_integer, std::string_view comment) {
    if (const auto found = overrides_.find(global.name); found != overrides_.end()) {
      global.value = found->second;
      if (!std::isfinite(global.value))
        source_.fail(offset, fmt::format("'{}' must be a finite number", global.name));
    }
    set(offset, evaluator_.globals, global.name,
        {global.value, is_integer && global.value == std::trunc(global.value)});
    const auto [entry, is_new] = global_numbers_.try_emplace(global.name, globals_.size());
    if (is_new) globals_.emplace_back();
    if (globals_.size() > most_globals) {
      source_.fail(offset, fmt::format("the file is past the limit of {} global variables", most_globals));
    }
    if (global.follows)
      global.statement = source_.text.substr(offset, source_.text.find(';', offset) - offset);
    evaluator_.count_work(offset, (comment.size() + global.statement.size()) / 8);
    if (is_printable_ascii(comment)) global.help = comment;
    globals_[entry->second] = std::move(global);
  }

  const Module& module_for(Offset offset, const Call& call) const {
    if (const auto found = syntax_.modules.find(call.module); found != syntax_.modules.end())
      return found->second;
    std::vector<std::string> known;
    known.reserve(syntax_.modules.size());
    for (const auto& entry : syntax_.modules) known.push_back(entry.first);
    source_.fail(offset, fmt::format("there is no module '{}'", call.module), suggest(call.module, known));
  }

  Variables arguments_for(Offset offset, const Call& call, const Module& module) {
    const std::span<const Number> evaluated = evaluator_.values(call.arguments);
    const std::vector<Number> values(evaluated.begin(), evaluated.end());
    if (values.size() != module.parameters.size()) {
      source_.fail(offset, fmt::format("the module '{}' takes {} values, and is given {}", call.module,
                                       module.parameters.size(), values.size()));
    }
    Variables arguments;
    for (std::size_t number = 0; number < values.size(); ++number) {
      const Name& parameter = module.parameters[number];
      if (!arguments.emplace(evaluator_.spell(parameter), values[number]).second) {
        source_.fail(parameter.offset, "the module has two parameters of this name");
      }
    }
    return arguments;
  }

  void perform(Offset offset, const Call& call) {
    evaluator_.count_work(offset, 4 + (call.module.size() / 4));
    const Module& module = module_for(offset, call);
    // The caller's loops hold references to its variables, and a swap keeps them valid.
    Variables other = arguments_for(offset, call, module);
    evaluator_.locals.swap(other);
    perform(offset, module.body);
    evaluator_.locals.swap(other);
  }

  const SourceFile& source_;
  const GlobalOverrides& overrides_;
  Syntax syntax_ = parse(source_);
  Evaluator evaluator_{source_, syntax_};
  Assembler assembler_{evaluator_};
  std::vector<Global> globals_;
  std::unordered_map<std::string, std::size_t> global_numbers_;
  bool in_module_ = false;
  int depth_ = 0;
};

Definition interpret(std::string_view text, const Place& place, const GlobalOverrides& overrides) {
  SourceFile source{text, place.file};
  source.is_version_5 = has_include(source);
  return Interpreter(source, overrides).run();
}

}  // namespace
}  // namespace plingua

const SystemFormat plingua_format{.extension = ".pli", .has_globals = true, .parse = plingua::interpret};

}  // namespace myxo::membranes
