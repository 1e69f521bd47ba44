// What C's conversions and signs mean in a .cl file.

#include <cmath>
#include "sim/agents/language/c/parser.hpp"

namespace myxo::agents {
namespace {

constexpr const char* vector_advice =
    "Signs such as + are for numbers. Vectors have add, subtract and scale.";

Operator c_operator(std::string_view sign) {
  using enum Operator;
  static const std::map<std::string_view, Operator> operators{{"+", add},         {"-", subtract},
                                                              {"*", multiply},    {"/", divide},
                                                              {"%", remainder},   {"&", bit_and},
                                                              {"|", bit_or},      {"^", bit_xor},
                                                              {"<<", shift_left}, {">>", shift_right},
                                                              {"<", less},        {"<=", less_or_equal},
                                                              {">", greater},     {">=", greater_or_equal},
                                                              {"==", equal},      {"!=", unequal},
                                                              {"&&", both},       {"||", either}};
  return operators.at(sign);
}

}  // namespace

const Type* CParser::common_type(const Type* first, const Type* second) {
  for (const Type* type : {types::real, types::long_integer, types::unsigned_integer}) {
    if (first == type || second == type) return type;
  }
  return types::integer;
}

bool CParser::is_marked(const Expression& value, Origin origin) {
  return (value.is_literal() || value.kind == Expression::Kind::operation) && value.subject == origin;
}

Expression CParser::converted(Expression value, const Type* type, Use use) {
  if (value.type == type && type->kind != Type::Kind::array) return value;
  if (value.type->kind == Type::Kind::array)
    diagnostics_.refuse(value.where, "an array cannot be used as one value", "Give an index, as in [0].");
  if (!value.type->is_number() || !type->is_number()) {
    diagnostics_.refuse(
        value.where,
        fmt::format("this is {}, and {} is needed", name_of(value.type),
                    type == types::boolean ? "a condition" : name_of(type)),
        value.type == types::patch && type == types::vector ? "The middle of a patch is middle(patch)." : "");
  }
  if (is_marked(value, plane_name) && (type == types::real || type == types::boolean))
    warn_of_plane_as_value(value);
  if (type == types::real &&
      (is_marked(value, lost_fraction) || (use == Use::stored && is_marked(value, whole_division))))
    diagnostics_.warn(
        value.where,
        "an int divided by an int drops the fraction. To keep it, write 1.0 / 2, or (float)a / b.");
  return make_.convert(std::move(value), type);
}

void CParser::warn_of_plane_as_value(const Expression& value) {
  diagnostics_.warn(value.where,
                    "this is the number of a field or a layer, and not its value. Use field_at or layer_at.");
}

Expression CParser::promoted(Expression value, const Token& sign) {
  if (!value.type->is_number()) {
    diagnostics_.refuse(sign.where,
                        fmt::format("'{}' needs a number, and is given {}", sign.text, name_of(value.type)),
                        value.type == types::vector  ? vector_advice
                        : value.type == types::patch ? "To compare patches, use same_patch."
                                                     : "");
  }
  const Type* type = value.type == types::boolean ? types::integer : value.type;
  return make_.convert(std::move(value), type);
}

Expression CParser::unary(const Token& sign, Expression operand) {
  operand =
      sign.text == "!" ? converted(std::move(operand), types::boolean) : promoted(std::move(operand), sign);
  make_.at(sign.where);
  if (sign.text == "+") return operand;
  if (sign.text == "~" && !operand.type->is_whole())
    diagnostics_.refuse(sign.where, "'~' needs a whole number");
  return make_.operation(sign.text == "!"   ? Operator::logical_not
                         : sign.text == "~" ? Operator::complement
                                            : Operator::negate,
                         std::move(operand));
}

void CParser::warn_of_habits(const Token& sign, const Expression& left, const Expression& right) {
  if (sign.text == "^" && right.is_literal() && (right.number == 2 || left.is_literal()) &&
      left.type == types::integer && right.subject != plane_name)
    diagnostics_.warn(sign.where, "^ is the exclusive or of bits. For a power, use pow.");
  if (!is_one_of(sign.text, {"<", "<=", ">", ">=", "==", "!="})) return;
  if (is_marked(left, plane_name) && right.is_literal() && !is_marked(right, plane_name))
    warn_of_plane_as_value(left);
  if (is_marked(right, plane_name) && left.is_literal() && !is_marked(left, plane_name))
    warn_of_plane_as_value(right);
}

Expression CParser::binary(const Token& sign, std::string_view name, Expression left, Expression right) {
  const Operator op = c_operator(name);
  if (op == Operator::both || op == Operator::either) {
    left = converted(std::move(left), types::boolean);
    right = converted(std::move(right), types::boolean);
    return make_.at(sign.where).operation(op, std::move(left), std::move(right));
  }
  left = promoted(std::move(left), sign);
  right = promoted(std::move(right), sign);
  const bool shifts = op == Operator::shift_left || op == Operator::shift_right;
  if (op >= Operator::remainder && op <= Operator::shift_right &&
      (left.type == types::real || right.type == types::real)) {
    diagnostics_.refuse(sign.where, fmt::format("'{}' needs whole numbers", sign.text),
                        op == Operator::remainder ? "For floats, use mod."
                        : op == Operator::bit_xor ? "For a power, use pow."
                                                  : "");
  }
  warn_of_habits(sign, left, right);
  const Type* type = shifts ? left.type : common_type(left.type, right.type);
  const bool divides_wholes = op == Operator::divide && type != types::real;
  const bool loses_fraction =
      divides_wholes && left.is_literal() && right.is_literal() && std::fmod(left.number, right.number) > 0;
  make_.at(sign.where);
  if (op == Operator::divide || op == Operator::remainder) right = make_.checked_divisor(std::move(right));
  left = converted(std::move(left), type);
  right = converted(std::move(right), type);
  if (shifts) right = make_.operation(Operator::bit_and, std::move(right), make_.literal(type, 31));
  Expression result = make_.operation(op, std::move(left), std::move(right));
  if (loses_fraction || (divides_wholes && !result.is_literal()))
    result.subject = loses_fraction ? lost_fraction : whole_division;
  return result;
}

void CParser::check_changeable(const Expression& place) {
  const Expression* root = place.root();
  if (root == nullptr || place.type->kind == Type::Kind::array) {
    const bool is_global = place.word != nullptr && place.word->name == "read_global";
    diagnostics_.refuse(place.where, "this cannot be assigned to, as it is not a variable",
                        is_global ? "Use set_global or add_to_global." : "");
  }
  if (root->variable == nullptr) {
    diagnostics_.warn(root->where,
                      "a change to a parameter lasts only until this call of the rule ends. Use a global or "
                      "a variable of the agent.");
  } else if (root->variable->is_constant) {
    diagnostics_.refuse(
        place.where, fmt::format("{} is const, so it cannot be changed", root->variable->name),
        root->type->is_agent() ? "An agent can change only itself. To change another, use give." : "");
  }
}

// As in clang, the value is evaluated before the place.
Expression CParser::assigned(const Token& sign, Expression place, Expression value) {
  check_changeable(place);
  const Type* type = place.type;
  std::vector<Expression> before;
  if (sign.text != "=") {
    if (value.has_effects || place.has_effects) value = make_.kept(std::move(value), before);
    place = make_.kept_place(std::move(place), before);
    value =
        binary(sign, std::string_view(sign.text).substr(0, sign.text.size() - 1), place, std::move(value));
  }
  value = converted(std::move(value), type, Use::stored);
  make_.at(sign.where);
  Expression assignment = make_.assign(std::move(place), std::move(value));
  return make_.after(std::move(before), std::move(assignment));
}

Expression CParser::counted(const Token& sign, Expression place, bool gives_old_value) {
  check_changeable(place);
  std::vector<Expression> before;
  place = make_.kept_place(std::move(place), before);
  Expression old = gives_old_value ? make_.kept(place, before) : place;
  before.push_back(
      make_.assign(place, converted(binary(sign, sign.text.substr(1), old, make_.whole(1)), place.type)));
  return make_.after(std::move(before), std::move(old));
}

}  // namespace myxo::agents
