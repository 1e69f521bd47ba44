#pragma once

#include <span>
#include <unordered_map>

#include "sim/membranes/formats/plingua/syntax.hpp"
#include "sim/membranes/formats/system_builder.hpp"

namespace myxo::membranes::plingua {

struct Number {
  double value = 0;
  bool is_integer = true;  // As a type in C, which decides what / does in version 5.
};

using Variables = std::unordered_map<std::string, Number>;

// Gives expressions and names their values, and counts the work that a file has asked for.
class Evaluator {
 public:
  Evaluator(const Script& file, const Syntax& syntax) : script(file), operations_(syntax.operations) {}

  // They last until the next evaluation.
  std::span<const Number> values(const Expressions& expressions);
  Number value(const Expressions& expression) { return values(expression).front(); }
  // "c{18}". It lasts until the next evaluation.
  const std::string& spell(const Name& name);
  Label label(const Name& name);
  Multiset multiset(const Bag& bag);

  // A unit is about as much work as a sum or the reading of a variable.
  void spend(Offset offset, std::uint64_t units) {
    if (units > work_left_) refuse_work(offset);
    work_left_ -= units;
  }
  [[noreturn]] void refuse_work(Offset offset) const;

  const Script& script;
  Builder builder;
  Variables globals;
  Variables locals;  // Of the module that is running.
  std::uint64_t globals_read = 0;

 private:
  const std::string& spell(Offset offset, std::size_t length, std::span<const Number> indices);
  Number variable(const Operation& operation);
  Number apply(const Operation& operation, Number left, Number right) const;
  std::int64_t whole(Offset offset, double number, std::string_view what) const;
  std::uint64_t count_of(const Term& term);

  const std::vector<Operation>& operations_;
  std::vector<Number> stack_;
  std::string spelling_;
  std::uint64_t work_left_ = most_work;
};

// What kind of rule `form` is with the variables as they stand, or an Error if the model has none like it.
Rule make_rule(Evaluator& evaluator, const RuleForm& form);

}  // namespace myxo::membranes::plingua
