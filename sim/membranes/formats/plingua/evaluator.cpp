#include "sim/membranes/formats/plingua/evaluator.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sim/membranes/model/notation.hpp"

namespace myxo::membranes::plingua {
namespace {

using Code = Operation::Code;

// Looking up a name among millions costs far more than an addition.
constexpr std::uint64_t work_for_name = 8;

Number apply_prefix(Code code, Number operand) {
  if (code == Code::negate) return {-operand.value, operand.is_integer};
  if (code == Code::log) return {std::log2(operand.value), false};
  if (code == Code::ceil) return {std::ceil(operand.value)};
  return {std::floor(code == Code::round ? operand.value + 0.5 : operand.value)};
}

}  // namespace

void Evaluator::refuse_work(Offset offset) const {
  source.fail(offset,
              fmt::format("the file's loops and calls are past the limit of {} operations", most_work),
              "Look for a range that is too long, or a recursion that branches.");
}

std::int64_t Evaluator::whole(Offset offset, double number, std::string_view what) const {
  if (number != std::trunc(number)) {
    source.fail(offset, fmt::format("{} must be a whole number, and is {}", what, number));
  }
  if (std::abs(number) >= 0x1p63) source.fail(offset, fmt::format("{} of {} is too large", what, number));
  return static_cast<std::int64_t>(number);
}

Number Evaluator::apply(const Operation& operation, Number left, Number right) const {
  const bool is_integer = left.is_integer && right.is_integer;
  const double a = left.value;
  const double b = right.value;
  switch (operation.code) {
    case Code::add:
      return {a + b, is_integer};
    case Code::subtract:
      return {a - b, is_integer};
    case Code::multiply:
      return {a * b, is_integer};
    case Code::power:
      return {std::pow(a, b), false};
    case Code::exclusive_or:
      return {static_cast<double>(whole(operation.offset, a, "an operand of ^") ^
                                  whole(operation.offset, b, "an operand of ^"))};
    default:
      break;
  }
  if (b == 0) source.fail(operation.offset, "this divides by zero");
  if (operation.code == Code::remainder) return {std::fmod(a, b), is_integer};
  if (operation.code == Code::quotient || (source.is_version_5 && is_integer)) return {std::trunc(a / b)};
  return {a / b, false};
}

Number Evaluator::variable(const Operation& operation) {
  const std::string& name =
      spell(operation.offset, operation.length, std::span(stack_).last(operation.indices));
  stack_.resize(stack_.size() - operation.indices);
  if (operation.indices > 0) count_work(operation.offset, work_for_name);
  if (const auto local = locals.find(name); local != locals.end()) return local->second;
  if (const auto global = globals.find(name); global != globals.end()) {
    ++globals_read;
    return global->second;
  }
  std::vector<std::string> known;
  for (const Variables* scope : {&locals, &globals}) {
    for (const auto& entry : *scope) known.push_back(entry.first);
  }
  std::ranges::sort(known);
  const bool is_worth_listing = !known.empty() && known.size() <= 30;
  source.fail(operation.offset, fmt::format("the variable '{}' has no value here", name),
              is_worth_listing ? fmt::format("These have: {}.", join(known, ", ")) : "");
}

std::span<const Number> Evaluator::values(const Expressions& expressions) {
  stack_.clear();
  for (std::uint32_t next = expressions.begin; next < expressions.end; ++next) {
    const Operation& operation = operations_[next];
    count_work(operation.offset, 1);
    if (operation.code < Code::variable) {
      stack_.push_back({operation.value, operation.code == Code::integer});
    } else if (operation.code == Code::variable) {
      stack_.push_back(variable(operation));
    } else if (operation.code < Code::add) {
      stack_.back() = apply_prefix(operation.code, stack_.back());
    } else {
      const Number right = stack_.back();
      stack_.pop_back();
      // The time of fmod grows with the number of bits in the quotient.
      if (operation.code == Code::remainder)
        count_work(operation.offset, std::abs(stack_.back().value / right.value) > 0x1p64 ? 100 : 4);
      stack_.back() = apply(operation, stack_.back(), right);
    }
    if (!std::isfinite(stack_.back().value)) source.fail(operation.offset, "this gives no finite number");
  }
  return stack_;
}

const std::string& Evaluator::spell(Offset offset, std::size_t length, std::span<const Number> indices) {
  spelling_.assign(source.text.substr(offset, length));
  char separator = '{';
  for (const Number& index : indices) {
    spelling_ += std::exchange(separator, ',');
    spelling_ += std::to_string(whole(offset, index.value, "an index"));
  }
  if (!indices.empty()) spelling_ += '}';
  if (spelling_.size() > longest_name) {
    source.fail(offset, fmt::format("this name is past the limit of {} characters", longest_name));
  }
  count_work(offset, spelling_.size() / 4);
  return spelling_;
}

const std::string& Evaluator::spell(const Name& name) {
  count_work(name.offset, work_for_name);
  return spell(name.offset, name.length, values(name.indices));
}

Label Evaluator::label(const Name& name) {
  spell(name);
  // The label {2} is the label 2.
  if (name.length == 0 && stack_.size() == 1 && stack_.front().value >= 0) {
    spelling_.pop_back();
    spelling_.erase(0, 1);
  }
  const Label result = builder.label(spelling_);
  if (result == most_membranes) {
    source.fail(name.offset, fmt::format("the system is past the limit of {} labels", most_membranes));
  }
  return result;
}

std::uint64_t Evaluator::count_of(const Term& term) {
  if (term.count.empty()) return 1;
  const double count = value(term.count).value;
  if (count < 0 || count != std::trunc(count) || count >= 0x1p64) {
    source.fail(term.object.offset,
                fmt::format("a multiplicity must be a whole number from 0 to 2^64 - 1, and is {}", count));
  }
  return static_cast<std::uint64_t>(count);
}

Multiset Evaluator::multiset(const MultisetForm& written) {
  std::vector<Item> items;
  items.reserve(written.terms.size());
  for (const Term& term : written.terms) {
    const std::uint64_t count = count_of(term);
    const std::string& name = spell(term.object);
    if (count == 0) continue;
    items.push_back({builder.object(name), count});
    if (items.back().object == most_objects) {
      source.fail(term.object.offset,
                  fmt::format("the system is past the limit of {} kinds of object", most_objects));
    }
  }
  if (items.size() < 2) return items;
  Multiset sum;
  if (!add(sum, items))
    source.fail(written.terms.front().object.offset, "a count here adds up to more than 2^64 - 1");
  return sum;
}

}  // namespace myxo::membranes::plingua
