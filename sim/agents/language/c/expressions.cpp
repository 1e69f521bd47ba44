// The expressions of a .cl file.

#include <cstdlib>
#include <numbers>
#include "base/text.hpp"
#include "sim/agents/language/c/macros.hpp"
#include "sim/agents/language/c/parser.hpp"

namespace myxo::agents {

Expression CParser::read_expression() {
  std::vector<Expression> before;
  Expression last = read_assignment();
  while (in_.accept(",")) before.push_back(std::exchange(last, read_assignment()));
  return make_.after(std::move(before), std::move(last));
}

Expression CParser::read_assignment() {
  const TokenCursor::Nesting nesting(in_);
  const bool begins_with_name = is_name(in_.peek().text);
  Expression left = read_operand();
  if (is_one_of(in_.peek().text, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="})) {
    const Token& sign = in_.take();
    Expression value = read_assignment();
    // An agent's variable that the scene starts as a whole number takes no fraction.
    const bool is_int_state = begins_with_name && left.kind == Expression::Kind::member &&
                              left.type == types::integer && left.operands.front().variable != nullptr &&
                              left.operands.front().type->is_agent();
    if (is_int_state && value.type == types::real)
      value = make_.at(value.where).inner("whole_value", std::move(value));
    return assigned(sign, std::move(left), std::move(value));
  }
  left = read_operators(std::move(left), 0);
  return in_.at("?") ? read_conditional(std::move(left)) : std::move(left);
}

Expression CParser::read_conditional(Expression condition) {
  const Token& sign = in_.take();
  condition = converted(std::move(condition), types::boolean);
  Expression first = read_expression();
  in_.expect(":");
  Expression second = read_assignment();
  const Type* type = first.type;
  if (first.type->is_number() && second.type->is_number()) type = common_type(first.type, second.type);
  make_.at(sign.where);
  if (first.type == types::nothing || second.type == types::nothing)
    return make_.conditional(std::move(condition), make_.convert(std::move(first), types::nothing),
                             make_.convert(std::move(second), types::nothing));
  first = converted(std::move(first), type);
  second = converted(std::move(second), type);
  return make_.conditional(std::move(condition), std::move(first), std::move(second));
}

// Reads the signs that bind more tightly than `binding`, each with its right operand.
Expression CParser::read_operators(Expression left, int binding) {
  const int of_order = binding_of("<");
  for (int last = 0; binding_of(in_.peek().text) > binding;) {
    const Token& sign = in_.take();
    const int own = binding_of(sign.text);
    if (own == of_order && std::exchange(last, own) == of_order)
      diagnostics_.warn(sign.where,
                        "this compares the 0 or 1 of the comparison before it. Write a < x && x < b.");
    Expression right = read_operators(read_operand(), own);
    left = binary(sign, sign.text, std::move(left), std::move(right));
  }
  return left;
}

Expression CParser::read_operand() {
  const TokenCursor::Nesting nesting(in_);
  if (is_one_of(in_.peek().text, {"+", "-", "!", "~", "++", "--"})) {
    const Token& sign = in_.take();
    return sign.text.size() == 2 ? counted(sign, read_operand(), false) : unary(sign, read_operand());
  }
  if (in_.at("(") && starts_type(1)) return read_cast();
  if (in_.at("&")) in_.refuse("an address can only be given to a parameter that is a pointer");
  if (in_.accept("*")) {
    if (in_.at("(") && starts_type(1)) read_cast();
    if (is(in_.peek().text, Name::Kind::world)) in_.refuse("the world can only be passed on");
    if (!is(in_.peek().text, Name::Kind::pointer) ||
        is_one_of(in_.peek(1).text, {"++", "--", "[", "->", ".", "("}))
      in_.refuse("* can only stand before the name of a pointer, which cannot be moved");
    const Token& name = in_.take();
    return make_.at(name.where).variable(*find(name.text)->variable);
  }
  Expression value = read_chain();
  while (in_.at("++") || in_.at("--")) value = counted(in_.take(), std::move(value), true);
  return value;
}

Expression CParser::read_cast() {
  in_.take();
  const Type* type = read_type().type;
  if (in_.at("*")) in_.refuse("rules cannot cast to a pointer");
  in_.expect(")");
  if (in_.at("{")) in_.refuse("a list in braces can only be a variable's first value");
  Expression value = read_operand();
  return type == types::nothing ? make_.convert(std::move(value), type) : converted(std::move(value), type);
}

// A name, a number, a call or something in brackets, and then any members and indices.
Expression CParser::read_chain() {
  bool may_be_array = is_name(in_.peek().text) && !in_.at("(", 1);
  Expression value = read_primary();
  for (; in_.at(".") || in_.at("["); may_be_array = true) {
    if (in_.at("[") && !may_be_array) in_.refuse("only an array can be indexed, by its name");
    value = in_.accept(".") ? read_member(std::move(value)) : read_index(std::move(value));
  }
  if (in_.at("->")) in_.refuse("-> can only follow the name of a pointer", "For a variable, write a dot.");
  if (in_.at("(")) in_.refuse_unexpected("a sign or ';'");
  return value;
}

Expression CParser::read_primary() {
  const Token& first = in_.peek();
  make_.at(first.where);
  if (in_.accept("(")) {
    Expression value = read_expression();
    in_.expect(")");
    return value;
  }
  if (is_number(first.text)) return read_number();
  if (in_.accept("true") || in_.accept("false"))
    return make_.literal(types::boolean, first.text == "true" ? 1 : 0);
  if (!is_name(first.text) || is_c_keyword(first.text) || starts_type()) in_.refuse_unexpected("a value");
  if (in_.at("(", 1)) return read_call();

  const Name* name = find(in_.take().text);
  if (name == nullptr && first.text == "PI") return make_.literal(types::real, std::numbers::pi_v<float>);
  if (name == nullptr) refuse_unknown_name(first);
  if (name->kind == Name::Kind::unfinished_variable)
    diagnostics_.refuse(first.where, fmt::format("{} is used in its own first value", first.text));
  if (name->kind == Name::Kind::variable) return make_.variable(*name->variable);
  if (name->kind == Name::Kind::constant || name->kind == Name::Kind::plane) {
    Expression constant = make_.whole(name->value);
    if (name->kind == Name::Kind::plane) constant.subject = plane_name;
    return constant;
  }
  if (name->kind == Name::Kind::world) diagnostics_.refuse(first.where, "the world can only be passed on");
  if (in_.at("."))
    in_.refuse(fmt::format("{} is a pointer", first.text), fmt::format("Write {}->.", first.text));
  if (!in_.accept("->")) {
    diagnostics_.refuse(
        first.where, fmt::format("{} is a pointer, which cannot be moved, indexed or compared", first.text),
        fmt::format("It can be passed to a function, or followed as {0}->NAME or *{0}.", first.text));
  }
  return read_member(make_.variable(*name->variable));
}

Expression CParser::read_number() {
  const std::string& text = in_.peek().text;
  const bool is_hex = lower_case(text).starts_with("0x");
  if (!is_hex && text.find_first_of(".eE") != std::string::npos) {
    const auto value = parse_number<float>(text.substr(0, text.find_last_not_of("fF") + 1));
    if (!value) in_.refuse(fmt::format("{} is not a number that a float can hold", text));
    in_.take();
    return make_.literal(types::real, *value);
  }
  char* end = nullptr;
  const std::uint64_t value = std::strtoull(text.c_str(), &end, 0);
  if (value > UINT32_MAX || !is_one_of(end, {"", "u", "U"}))
    in_.refuse(fmt::format("{} is not a whole number of 32 bits", text));
  const bool is_large = value > INT32_MAX;
  const bool is_unsigned = *end != 0 || (is_large && text.starts_with('0'));
  in_.take();
  return make_.literal(is_unsigned ? types::unsigned_integer
                       : is_large  ? types::long_integer
                                   : types::integer,
                       static_cast<double>(value));
}

int CParser::member_index(const Type* type, const Token& name) const {
  if (const std::optional<int> index = type->find_member(name.text)) return *index;
  std::vector<std::string> known;
  for (const Member& member : type->members) {
    if (!member.name.empty()) known.push_back(member.name);
  }
  std::string advice = known.empty() ? "" : suggest(name.text, known);
  if (type->is_agent() && is_one_of(name.text, {"heading", "id"}))
    advice = fmt::format("Write {}(agent).", name.text);
  if (type->is_agent() && is_one_of(name.text, {"x", "y"}))
    advice = fmt::format("An agent's is position(agent).{}.", name.text);
  diagnostics_.refuse(name.where, fmt::format("{} has no member '{}'", name_of(type), name.text), advice);
}

Expression CParser::read_member(Expression value) {
  const Token& name = take_name();
  const int index = member_index(value.type, name);
  return make_.at(name.where).part(std::move(value), index);
}

Expression CParser::read_index(Expression array) {
  const Token& bracket = in_.take();
  if (array.type->kind != Type::Kind::array)
    diagnostics_.refuse(bracket.where, "only an array can be indexed");
  Expression index = promoted(read_expression(), bracket);
  in_.expect("]");
  make_.at(bracket.where);
  if (index.type == types::real) index = make_.inner("whole_index", std::move(index));
  return make_.element(std::move(array), std::move(index));
}

void CParser::refuse_unknown_name(const Token& name) const {
  std::vector<std::string> known;
  for (const auto& scope : scopes_) {
    for (const auto& [text, unused] : scope) known.push_back(text);
  }
  // A name of two letters is near too many others for a guess to help.
  std::string advice =
      name.text.size() > 2 && nearest_name(name.text, known) ? suggest(name.text, known) : "";
  if (const Word* word = find_word(name.text)) advice = fmt::format("It is called as {}.", word->usage());
  for (const BreedDeclaration& breed : declared_.breeds) {
    if (std::ranges::count(breed.state, name.text, &StateVariable::name) > 0)
      advice = fmt::format("Write self->{}.", name.text);
  }
  if (std::ranges::count(declared_.globals, name.text, &StateVariable::name) > 0)
    advice = fmt::format("Write global({}).", name.text);
  if (std::ranges::count(declared_.params, name.text, &Parameter::name) > 0)
    advice = fmt::format("Write param({}).", name.text);
  diagnostics_.refuse(name.where, fmt::format("there is no variable '{}'", name.text), advice);
}

}  // namespace myxo::agents
