// The signs of a .model file, on numbers, vectors and colours.

#include "base/text.hpp"
#include "sim/agents/language/check/checker.hpp"

namespace myxo::agents {
namespace {

bool is_plain_number(const Type* type) {
  return type == types::integer || type == types::real;
}

bool has_arithmetic(const Type* type) {
  return type == Space::of(false).vector || type == Space::of(true).vector || type == types::vec4 ||
         type == types::colour;
}

}  // namespace

Expression Checker::unary(const Node& node) {
  if (node.token.text == "not") {
    Expression operand = value_as(node.parts.front(), types::boolean);
    return make().at(node.token.where).operation(Operator::logical_not, std::move(operand));
  }
  Expression operand = value(node.parts.front());
  make().at(node.token.where);
  if (is_plain_number(operand.type)) return make().operation(Operator::negate, std::move(operand));
  return arithmetic(node.token, "*", std::move(operand), make().whole(-1));
}

Expression Checker::of_numbers(std::string_view name, Expression left, Expression right) {
  const Type* type = name != "/" && name != "^" && left.type == types::integer && right.type == types::integer
                         ? types::integer
                         : types::real;
  if (name == "/" || name == "mod") right = make().checked_divisor(std::move(right));
  left = make().convert(std::move(left), type);
  right = make().convert(std::move(right), type);
  if (name == "^") return make().inner("power", std::move(left), std::move(right));
  if (name == "mod")
    return make().inner(type == types::integer ? "floor_mod" : "float_mod", std::move(left),
                        std::move(right));
  const Operator op = name == "+"   ? Operator::add
                      : name == "-" ? Operator::subtract
                      : name == "*" ? Operator::multiply
                                    : Operator::divide;
  return make().operation(op, std::move(left), std::move(right));
}

// A number counts for every part.
Expression Checker::by_parts(std::string_view name, const Type* type, Expression left, Expression right) {
  std::vector<Expression> before;
  left = make().kept(std::move(left), before);
  right = make().kept(std::move(right), before);
  const auto part = [&](const Expression& whole, int i) {
    return whole.type == type ? make().part(whole, i) : whole;
  };
  if (name == "*" && type != types::vec4 && left.type != right.type) {
    if (left.type != type) std::swap(left, right);
    Expression scaled = make().inner(type == space_.vector ? "scaled_vector" : "scaled_colour",
                                     std::move(left), make().convert(std::move(right), types::real));
    return make().after(std::move(before), std::move(scaled));
  }
  std::vector<Expression> parts(type->part_count());
  for (int i = 0; i < type->part_count(); ++i) parts[i] = of_numbers(name, part(left, i), part(right, i));
  return make().after(std::move(before), make().compound(type, std::move(parts)));
}

Expression Checker::arithmetic(const Token& sign, std::string_view name, Expression left, Expression right) {
  make().at(sign.where);
  if (is_plain_number(left.type) && is_plain_number(right.type)) {
    if ((name == "/" || name == "mod") && right.is_literal() && right.number == 0)
      diagnostics_.refuse(sign.where, "this divides by 0");
    return of_numbers(name, std::move(left), std::move(right));
  }
  const Type* first = left.type == space_.patch ? space_.vector : left.type;
  const Type* second = right.type == space_.patch ? space_.vector : right.type;
  const bool adds = (name == "+" || name == "-") && first == second && has_arithmetic(first);
  const bool scales = ((name == "*" || name == "/") && has_arithmetic(first) && is_plain_number(second)) ||
                      (name == "*" && is_plain_number(first) && has_arithmetic(second));
  const bool tints = name == "*" && first == types::colour && second == first;
  if (!adds && !scales && !tints) {
    diagnostics_.refuse(
        sign.where,
        fmt::format("'{}' cannot take {} and {}", sign.text, described(left.type), described(right.type)),
        first == types::boolean || second == types::boolean ? "int(CONDITION) is 1 or 0."
        : first == space_.vector && second == first         ? "The dot product is dot(a, b)."
                                                            : "");
  }
  left = as(std::move(left), first, sign.where);
  right = as(std::move(right), second, sign.where);
  make().at(sign.where);
  return by_parts(name, has_arithmetic(first) ? first : second, std::move(left), std::move(right));
}

// The operands have been read, but an agent may still be held as an id.
Expression Checker::compare(const Token& sign, Expression left, Expression right) {
  static const std::map<std::string_view, Operator> operators{
      {"<", Operator::less},    {"<=", Operator::less_or_equal},
      {">", Operator::greater}, {">=", Operator::greater_or_equal},
      {"==", Operator::equal},  {"!=", Operator::unequal}};
  const Operator op = operators.at(sign.text);
  const bool orders = op != Operator::equal && op != Operator::unequal;
  const Type* type = common_type(left.type, right.type);
  const bool holds_agents = type != nullptr && type->kind == Type::Kind::array &&
                            std::ranges::count(leaf_types(type), types::unsigned_integer) > 0;
  if (type == nullptr || type == types::nothing || holds_agents ||
      (orders && !is_plain_number(type) && type->choices.empty())) {
    const Type* choices = left.type->choices.empty() ? right.type : left.type;
    diagnostics_.refuse(
        sign.where,
        fmt::format("'{}' cannot compare {} with {}", sign.text, described(left.type), described(right.type)),
        !choices->choices.empty() ? fmt::format("Choose from: {}.", join(choices->choices, ", "))
        : left.type == types::boolean || right.type == types::boolean
            ? "A condition needs no comparison: write `if happy`, or `if not happy`."
        : type == space_.vector ? "Compare their lengths, or their parts."
                                : "");
  }
  if (type->is_agent()) type = rules_.types.id_of(type->breed, type->name);
  left = as(std::move(left), type, sign.where);
  right = as(std::move(right), type, sign.where);
  make().at(sign.where);
  if (!type->is_compound()) return make().operation(op, std::move(left), std::move(right));

  std::vector<Expression> before;
  Expression same = make().literal(types::boolean, 1);
  if (type == space_.patch) {
    same = make().inner("same_patch", std::move(left), std::move(right));
  } else {
    const std::vector<Expression> first = leaves(std::move(left), before);
    const std::vector<Expression> second = leaves(std::move(right), before);
    for (std::size_t i = 0; i < first.size(); ++i)
      same = make().operation(Operator::both, std::move(same),
                              make().operation(Operator::equal, first[i], second[i]));
  }
  return make().after(std::move(before), op == Operator::equal
                                             ? std::move(same)
                                             : make().operation(Operator::logical_not, std::move(same)));
}

// As in mathematics, a < b < c means a < b and b < c. All the values are worked out first.
Expression Checker::comparison(const Node& node) {
  const std::vector<Node>& parts = node.parts;
  if (parts.size() == 3) {
    // The name of a choice takes its meaning from the other side.
    const bool is_choice_first =
        parts[0].is(Syntax::name) && std::ranges::any_of(all_choices_, [&](const Type* it) {
          return std::ranges::count(it->choices, parts[0].token.text) > 0;
        });
    Expression first = read(expression(parts[is_choice_first ? 2 : 0]));
    Expression second = read(expression(parts[is_choice_first ? 0 : 2], first.type));
    if (is_choice_first) std::swap(first, second);
    return compare(parts[1].token, std::move(first), std::move(second));
  }
  std::vector<Expression> before;
  Expression left = make().kept(read(expression(parts.front())), before);
  Expression all = make().literal(types::boolean, 1);
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    Expression right = make().kept(read(expression(parts[i + 1], left.type)), before);
    Expression holds = compare(parts[i].token, std::exchange(left, right), right);
    all = make().operation(Operator::both, std::move(all), std::move(holds));
  }
  return make().after(std::move(before), std::move(all));
}

}  // namespace myxo::agents
