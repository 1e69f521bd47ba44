#include "sim/agents/language/emit/function_writer.hpp"

#include <bit>
#include <cmath>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

using Steps = std::vector<std::string>;

// An expression with no effects, whose text can stand as an operand.
struct Code {
  std::string text;
  bool is_fixed = false;  // No later step can change its value.
  int brackets = 0;       // How deeply they nest in the text.
};

std::string literal_code(const Type* type, double number) {
  if (type == types::real) {
    const auto value = static_cast<float>(number);
    if (!std::isnormal(value)) return fmt::format("float_from({}u)", std::bit_cast<std::uint32_t>(value));
    // A whole number times a power of two is exact, and has no decimal point for a locale to change.
    const int power = std::ilogb(value) - 23;
    return fmt::format("({:#x}p{}f)", static_cast<int>(std::ldexp(value, -power)), power);
  }
  return fmt::format("(({}){}l)", type->kernel_name, static_cast<std::int64_t>(number));
}

std::string joined(Steps steps, const std::string& value) {
  steps.push_back(value.empty() ? "0" : value);
  return "(" + join(steps, ", ") + ")";
}

class FunctionWriter {
 public:
  FunctionWriter(const Function& function, RuleWriting& rule) : function_(function), rule_(rule) {}

  std::string write() {
    std::string parameters = "World* w";
    for (const Variable& variable : function_.variables) {
      const std::string name = fmt::format("v{}", names_.size());
      const std::string& type = rule_.types.name_of(variable.type);
      if (names_.size() < function_.parameter_count) {
        parameters += fmt::format(", {}{} {}", type, variable.is_reference ? "*" : "", name);
      } else {
        locals_ += fmt::format("{} {} = ALL_ZERO;\n", type, name);
      }
      names_[&variable] = variable.is_reference ? "(*" + name + ")" : name;
    }
    statement(function_.body);
    if (function_.result != types::nothing) body_ += fmt::format("return {};\n", zero(function_.result).text);
    const std::string& name = rule_.function_names[&function_] =
        fmt::format("{}_f{}", rule_.prefix, rule_.function_names.size());
    return fmt::format("FUNCTION {} {}({}) {{\n{}{}}}\n", rule_.types.name_of(function_.result), name,
                       parameters, locals_, body_);
  }

 private:
  std::string new_temporary(const Type* type, std::string_view first_value = {}) {
    std::string name = fmt::format("t{}", temporaries_++);
    locals_ += fmt::format("{} {}{};\n", rule_.types.name_of(type), name, first_value);
    return name;
  }

  Code zero(const Type* type) {
    if (!type->is_compound()) return {literal_code(type, 0), true, 1};
    const auto [known, is_new] = zeros_.emplace(type, "");
    if (is_new) known->second = new_temporary(type, " = ALL_ZERO");
    return {known->second, true};
  }

  // Evaluates `text` as the next step.
  Code step(const Type* type, const std::string& text, Steps& steps) {
    const std::string name = type == types::nothing ? "" : new_temporary(type);
    steps.push_back(name.empty() ? text : name + " = " + text);
    return {name, true};
  }

  Code fixed(const Type* type, const Code& code, Steps& steps) {
    return code.is_fixed ? code : step(type, code.text, steps);
  }

  // A device's compiler takes only so many brackets within one another.
  Code pure(const Type* type, const std::string& text, const std::vector<Code>& operands, Steps& steps) {
    constexpr int most_brackets = 8;
    Code code{"(" + text + ")", false, 1};
    for (const Code& operand : operands) code.brackets = std::max(code.brackets, operand.brackets + 1);
    return code.brackets > most_brackets ? step(type, text, steps) : code;
  }

  // `is_reference` says which operands are to stay the variables that they name.
  std::vector<Code> operands(const Expression& node, Steps& steps,
                             const std::function<bool(std::size_t)>& is_reference = {}) {
    const auto last_effect =
        std::ranges::find(node.operands.rbegin(), node.operands.rend(), true, &Expression::has_effects);
    const auto before_last_effect =
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.operands.rend() - last_effect - 1, 0));
    std::vector<Code> codes;
    for (const Expression& operand : node.operands) {
      const Code code = value(operand, steps);
      if (is_reference && is_reference(codes.size())) {
        codes.push_back(operand.root() != nullptr ? code : step(operand.type, code.text, steps));
      } else {
        codes.push_back(codes.size() < before_last_effect ? fixed(operand.type, code, steps) : code);
      }
    }
    return codes;
  }

  Code value(const Expression& node, Steps& steps) {
    using enum Expression::Kind;
    switch (node.kind) {
      case literal:
        return node.type->is_compound()      ? zero(node.type)
               : node.type == types::nothing ? Code{"", true}
                                             : Code{literal_code(node.type, node.number), true, 1};
      case variable:
        return {names_.at(node.variable)};
      case parameter:
        return {(node.subject < static_cast<int>(first_overflowing(rule_.params)) ? "w->params.p_"
                                                                                  : "MORE_PARAMS(w).p_") +
                rule_.params.at(node.subject).name};
      case member:
      case element:
        return part(node, steps);
      case operation:
        return node.op == Operator::both || node.op == Operator::either ? logical(node, steps)
                                                                        : arithmetic(node, steps);
      case conversion:
        return converted(node, steps);
      case conditional:
        return chosen(node, steps);
      case assignment:
        return assigned(node, steps);
      case compound:
        return composed(node, steps);
      case call:
        return called(node, steps);
      case word:
        return spelt(node, steps);
      case sequence:
        break;
    }
    Code last;
    for (const Expression& operand : node.operands) last = value(operand, steps);
    return last;
  }

  Code part(const Expression& node, Steps& steps) {
    const Expression& whole = node.operands.front();
    Code code = value(whole, steps);
    if (node.kind == Expression::Kind::member)
      return {code.text + TypeWriter::path_to(whole.type, node.subject), code.is_fixed, code.brackets};
    if (whole.root() == nullptr) code = fixed(whole.type, code, steps);
    const Code index = fixed(node.operands.back().type, value(node.operands.back(), steps), steps);
    return {fmt::format("{}.at[{}]", code.text, index.text), code.is_fixed, code.brackets};
  }

  Code logical(const Expression& node, Steps& steps) {
    const Code left = value(node.operands.front(), steps);
    Steps later;
    const Code right = value(node.operands.back(), later);
    const char* sign = node.op == Operator::both ? " && " : " || ";
    if (later.empty()) return pure(node.type, left.text + sign + right.text, {left, right}, steps);
    return step(node.type, left.text + sign + joined(later, right.text), steps);
  }

  // Signed numbers are added and multiplied as unsigned ones, so that an overflow wraps round on every
  // device.
  Code arithmetic(const Expression& node, Steps& steps) {
    using enum Operator;
    constexpr std::array signs{"+",  "-", "*",  "/",  "%",  "&",  "|",  "^", "<<", ">>", "<",
                               "<=", ">", ">=", "==", "!=", "&&", "||", "-", "~",  "!"};
    const char* sign = signs.at(static_cast<std::size_t>(node.op));
    std::vector<Code> codes = operands(node, steps);
    const Type* type = node.operands.front().type;
    const std::string& name = type->kernel_name;
    const bool is_signed = type != types::real && type != types::unsigned_integer;
    std::string text = codes.size() == 1 ? sign + codes[0].text
                                         : fmt::format("{} {} {}", codes[0].text, sign, codes[1].text);
    const Expression& last = node.operands.back();
    if (type == types::real && node.op == divide) {
      text = fmt::format("quotient({}, {})", codes[0].text, codes[1].text);
    } else if (is_signed && (node.op <= multiply || node.op == shift_left || node.op == negate)) {
      text = fmt::format("({0})((u{0}){1} {2} (u{0}){3})", name, codes.size() == 1 ? "0" : codes[0].text,
                         sign, codes.back().text);
    } else if (is_signed && (node.op == divide || node.op == remainder) &&
               (!last.is_literal() || last.number == -1)) {
      // The least int divided by -1 overflows, which stops a CPU.
      for (Code& code : codes) code = fixed(type, code, steps);
      const std::string by_minus_one =
          node.op == divide ? fmt::format("({0})(0 - (u{0}){1})", name, codes[0].text) : "0";
      text = fmt::format("{1} == -1 ? {2} : {0} {3} {1}", codes[0].text, codes[1].text, by_minus_one, sign);
    }
    return pure(node.type, text, codes, steps);
  }

  Code converted(const Expression& node, Steps& steps) {
    const Code code = value(node.operands.front(), steps);
    if (node.type == types::nothing) return {"", true};
    return pure(node.type,
                node.type == types::boolean ? code.text + " != 0"
                                            : fmt::format("({}){}", node.type->kernel_name, code.text),
                {code}, steps);
  }

  Code chosen(const Expression& node, Steps& steps) {
    const Code condition = value(node.operands[0], steps);
    Steps first_steps;
    Steps second_steps;
    const Code first = value(node.operands[1], first_steps);
    const Code second = value(node.operands[2], second_steps);
    if (first_steps.empty() && second_steps.empty() && node.type != types::nothing)
      return pure(node.type, fmt::format("{} ? {} : {}", condition.text, first.text, second.text),
                  {condition, first, second}, steps);
    return step(node.type,
                fmt::format("{} ? {} : {}", condition.text, joined(first_steps, first.text),
                            joined(second_steps, second.text)),
                steps);
  }

  Code assigned(const Expression& node, Steps& steps) {
    Code given = value(node.operands.back(), steps);
    if (node.operands.front().has_effects) given = fixed(node.type, given, steps);
    Code place = value(node.operands.front(), steps);
    steps.push_back(place.text + " = " + given.text);
    return place;
  }

  Code composed(const Expression& node, Steps& steps) {
    const std::string name = new_temporary(node.type);
    if (std::ssize(node.operands) < node.type->part_count())
      steps.push_back(name + " = " + zero(node.type).text);
    for (int i = 0; i < std::ssize(node.operands); ++i) {
      const Code code = value(node.operands[i], steps);
      steps.push_back(name + TypeWriter::path_to(node.type, i) + " = " + code.text);
    }
    return {name, true};
  }

  Code called(const Expression& node, Steps& steps) {
    const auto is_reference = [&](std::size_t i) { return node.function->variables[i].is_reference; };
    const std::vector<Code> codes = operands(node, steps, is_reference);
    std::string text = rule_.function_names.at(node.function) + "(w";
    for (std::size_t i = 0; i < codes.size(); ++i) text += (is_reference(i) ? ", &" : ", ") + codes[i].text;
    return step(node.type, text + ")", steps);
  }

  std::string table_of(int statistic) {
    if (std::ranges::count(rule_.tables, statistic) == 0) rule_.tables.push_back(statistic);
    return fmt::format("w->tables[{}]", std::ranges::find(rule_.tables, statistic) - rule_.tables.begin());
  }

  Code spelt(const Expression& node, Steps& steps) {
    constexpr std::string_view table = "TABLE_$";
    std::vector<Code> codes =
        operands(node, steps, [&](std::size_t i) { return node.word->argument(i).is_reference; });
    for (std::size_t i = 0; i < codes.size(); ++i) {
      const std::string mark = fmt::format("{{{}}}", i);
      const bool is_repeated = node.word->code.find(mark) != node.word->code.rfind(mark);
      if (is_repeated && codes[i].brackets > 0) codes[i] = fixed(node.operands[i].type, codes[i], steps);
    }
    const bool has_message = is_one_of(node.word->name, {"print", "assert"});
    std::string text;
    for (std::string_view code = node.word->code; !code.empty();
         code.remove_prefix(code.starts_with(table) ? table.size()
                            : code.starts_with('{') ? 3
                                                    : 1)) {
      if (code.starts_with(table)) {
        text += table_of(node.subject);
      } else if (code.starts_with('{')) {
        text += codes.at(code[1] - '0').text;
      } else if (code.starts_with('@')) {
        text += std::to_string(
            rule_.sites.emplace(Site{node.where, has_message ? node.subject : -1}, rule_.sites.size() + 1)
                .first->second);
      } else {
        text += code.starts_with('$')   ? std::to_string(node.subject)
                : code.starts_with('%') ? rule_.types.name_of_agent(node.subject)
                                        : std::string(1, code.front());
      }
    }
    return node.word->is_pure() ? pure(node.type, text, codes, steps) : step(node.type, text, steps);
  }

  // Writes the steps as statements, and returns the value.
  std::string evaluated(const Expression& expression) {
    Steps steps;
    const Code code = value(expression, steps);
    for (const std::string& each : steps) body_ += each + ";\n";
    return code.text;
  }

  std::string in_one_piece(const Expression& expression) {
    Steps steps;
    const Code code = value(expression, steps);
    return joined(steps, code.text);
  }

  void braced(const std::string& head, const Statement& body) {
    body_ += head + " {\n";
    statement(body);
    body_ += "}\n";
  }

  void branch(const Statement& node) {
    for (std::size_t i = 0; i < node.body.size(); ++i) {
      const std::string test = i == node.values.size() ? ""
                               : i == 0                ? evaluated(node.values[i])
                                                       : in_one_piece(node.values[i]);
      braced(std::string(i > 0 ? "else " : "") + (test.empty() ? "" : "if (" + test + ")"), node.body[i]);
    }
  }

  void statement(const Statement& node) {
    using enum Statement::Kind;
    const auto value_at = [&](std::size_t i) {
      return i < node.values.size() ? in_one_piece(node.values[i]) : "";
    };
    if (node.kind == expression) evaluated(node.values.front());
    if (node.kind == branch) return this->branch(node);
    if (node.kind == loop) {
      const std::string test = value_at(0);
      return braced(fmt::format("for (; {}; {})", test, value_at(1)), node.body.front());
    }
    if (node.kind == do_loop) {
      braced("do", node.body.front());
      body_ += fmt::format("while {};\n", value_at(0));
      return;
    }
    if (node.kind == select || node.kind == leave) {
      const std::string code = node.values.empty() ? "" : evaluated(node.values.front());
      body_ += node.kind == select ? "switch (" + code + ") {\n" : "return " + code + ";\n";
    }
    if (node.kind == label)
      body_ +=
          node.values.empty() ? "default:;\n" : fmt::format("case {}:;\n", evaluated(node.values.front()));
    if (node.kind == break_loop || node.kind == continue_loop)
      body_ += node.kind == break_loop ? "break;\n" : "continue;\n";
    for (const Statement& inner : node.body) statement(inner);
    if (node.kind == select) body_ += "}\n";
  }

  const Function& function_;
  RuleWriting& rule_;
  std::map<const Variable*, std::string> names_;
  std::map<const Type*, std::string> zeros_;
  int temporaries_ = 0;
  std::string locals_;
  std::string body_;
};

}  // namespace

std::string write_function(const Function& function, RuleWriting& rule) {
  return FunctionWriter(function, rule).write();
}

}  // namespace myxo::agents
