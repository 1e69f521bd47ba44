#pragma once

#include <span>
#include <unordered_map>

#include "sim/membranes/formats/plingua/syntax.hpp"
#include "sim/membranes/formats/system_builder.hpp"

namespace myxo::membranes::plingua {

struct Number {
  double value = 0;
  // Whether its type is integer, as in C. That decides what / does in version 5.
  bool is_integer = true;
};

using Variables = std::unordered_map<std::string, Number>;

// Evaluates expressions and names, and limits the total work that a file can cause.
class Evaluator {
 public:
  Evaluator(const SourceFile& file, const Syntax& syntax) : source(file), operations_(syntax.operations) {}

  // The result is valid until the next evaluation.
  std::span<const Number> values(const Expressions& expressions);
  Number value(const Expressions& expression) { return values(expression).front(); }
  // Returns the name with its indices, such as "c{18}". It is valid until the next evaluation.
  const std::string& spell(const Name& name);
  Label label(const Name& name);
  Multiset multiset(const MultisetForm& written);

  // Counts work against the limit. One unit is about one addition, or one reading of a variable.
  void count_work(Offset offset, std::uint64_t units) {
    if (units > work_left_) refuse_work(offset);
    work_left_ -= units;
  }
  [[noreturn]] void refuse_work(Offset offset) const;

  const SourceFile& source;
  SystemBuilder builder;
  Variables globals;
  Variables locals;  // The variables of the module that is running.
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

// Evaluates `form` with the current variables. It is an Error if active membranes have no rule of that shape.
Rule make_rule(Evaluator& evaluator, const RuleForm& form);

}  // namespace myxo::membranes::plingua
