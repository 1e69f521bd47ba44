#include <utility>

#include "sim/agents/language/reader/reader.hpp"

namespace myxo::agents {
namespace {

bool assigns(std::string_view sign) {
  return is_one_of(sign, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="});
}

bool is_harmless_divisor(std::string_view text) {
  return is_number(text) && !text.starts_with('0');
}

}  // namespace

void RuleReader::read_expression() {
  do read_assignment();
  while (in_.accept(","));
}

// Whether what comes next is an agent's variable that the scene starts as a whole number.
bool RuleReader::at_int_state() const {
  const Name* agent = find(in_.peek().text);
  return agent != nullptr && (in_.at("->", 1) || in_.at(".", 1)) &&
         declared_.ints.contains(agent->type + "." + in_.peek(2).text);
}

void RuleReader::read_assignment() {
  const Level level(*this);
  const bool is_whole = at_int_state();
  const std::size_t start = in_.code().size();
  read_operand();
  if (assigns(in_.peek().text)) {
    const bool is_division = in_.at("/=");
    const Token& sign = is_division ? in_.skip() : in_.take();
    if (is_division) {
      in_.write_before(start, "DIVIDE(");
      in_.write("BY");
    }
    const bool divides = sign.text == "/=" || sign.text == "%=";
    const bool shifts = sign.text.size() == 3;
    in_.write(divides ? "DIVISOR(" : shifts ? "SHIFT(" : "(");
    is_whole ? read_checked("WHOLE", &RuleReader::read_assignment) : read_assignment();
    in_.write(divides ? fmt::format(", {})", sign.line) : ")");
    if (is_division) in_.write(")");
    return;
  }
  read_operators(0, start);
  if (!in_.accept("?")) return;
  read_expression();
  in_.expect(":");
  read_assignment();
}

void RuleReader::read_constant() {
  const bool was_constant = std::exchange(is_constant_, true);
  read_assignment();
  is_constant_ = was_constant;
}

// Those that bind more tightly than `binding`, each with its right operand. The operand before them begins
// at `start` in the code.
void RuleReader::read_operators(int binding, std::size_t start) {
  while (binding_of(in_.peek().text) > binding) {
    // A dividend is the whole product so far, so `start` moves only at a sign that binds less tightly.
    if (in_.at("/") && !is_constant_) {
      in_.skip();
      in_.write_before(start, "QUOTIENT(");
      in_.write("OVER");
      read_divisor();
      in_.write(")");
      continue;
    }
    const std::string& sign = in_.take().text;
    const bool shifts = sign == "<<" || sign == ">>";
    if (shifts) in_.write("SHIFT(");
    if (binding_of(sign) < binding_of("/")) start = in_.code().size();
    sign == "%" && !is_constant_ ? read_divisor() : read_operand();
    if (shifts) {
      read_operators(binding_of(sign), start);
      in_.write(")");
    }
  }
}

void RuleReader::read_divisor() {
  is_harmless_divisor(in_.peek().text) ? read_operand() : read_checked("DIVISOR", &RuleReader::read_operand);
}

void RuleReader::read_checked(std::string_view check, void (RuleReader::*read_part)()) {
  const int line = in_.peek().line;
  in_.write(fmt::format("{}((", check));
  (this->*read_part)();
  in_.write(fmt::format("), {})", line));
}

void RuleReader::read_operand() {
  const Level level(*this);
  if (is_one_of(in_.peek().text, {"+", "-", "!", "~", "++", "--"})) {
    in_.take();
    read_operand();
  } else if (in_.at("(") && starts_type(1)) {
    in_.take();
    read_type();
    if (in_.at("*")) in_.refuse("rules cannot cast to a pointer");
    in_.expect(")");
    if (in_.at("{")) in_.refuse("a list in braces can only be a variable's first value");
    read_operand();
  } else if (in_.at("&")) {
    in_.refuse("an address can only be given to a parameter that is a pointer");
  } else if (in_.accept("*")) {
    if (in_.at("(") && starts_type(1)) read_operand();
    if (!is(in_.peek().text, Kind::pointer) || is_one_of(in_.peek(1).text, {"++", "--", "[", "->", ".", "("}))
      in_.refuse("* can only stand before the name of a pointer, which cannot be moved");
    if (find(in_.peek().text)->type == "World") in_.refuse("the world can only be passed on");
    in_.take();
  } else {
    read_chain();
    while (in_.at("++") || in_.at("--")) in_.take();
  }
}

// A name, a number, a call or something in brackets, and then any members and indices.
void RuleReader::read_chain() {
  const std::size_t start = in_.code().size();
  const Token& first = in_.peek();
  const bool is_call = is_name(first.text) && in_.at("(", 1);
  bool may_be_array = is_name(first.text) && !is_call;
  if (in_.accept("(")) {
    read_expression();
    in_.expect(")");
  } else if (is_number(first.text) || in_.at("true") || in_.at("false")) {
    in_.take();
  } else if (!is_name(first.text) || RuleText::is_keyword(first.text) || starts_type()) {
    in_.refuse_unexpected("a value");
  } else if (is_call) {
    read_call();
  } else if (is(first.text, Kind::unfinished_value)) {
    in_.refuse(fmt::format("{} is used in its own first value", first.text));
  } else if (is(first.text, Kind::array_parameter)) {
    in_.write("(*");
    in_.take();
    in_.write(")");
  } else if (is(in_.take().text, Kind::pointer)) {
    if (in_.at("."))
      in_.refuse(fmt::format("{} is a pointer", first.text), fmt::format("Write {}->.", first.text));
    if (!in_.accept("->")) {
      in_.refuse(
          first, fmt::format("{} is a pointer, which cannot be moved, indexed or compared", first.text),
          fmt::format("It can be passed to a function, or followed as {0}->NAME or *{0}.", first.text));
    }
    in_.take_name();
  }

  // The same chain with 0 for each index, which is enough for `sizeof`.
  std::string shape = in_.at(".") || in_.at("[") ? in_.code_since(start) : "";
  for (; in_.at(".") || in_.at("["); may_be_array = true) {
    if (in_.accept(".")) {
      shape += "." + RuleText::prefixed(in_.take_name().text);
    } else {
      if (!may_be_array) in_.refuse("only an array can be indexed, by its name");
      read_index(shape);
      shape += "[0]";
    }
  }
  if (in_.at("->")) in_.refuse("-> can only follow the name of a pointer", "For a variable, write a dot.");
  if (in_.at("(")) in_.refuse_unexpected("a sign or ';'");
}

void RuleReader::read_index(const std::string& array) {
  const int line = in_.take().line;
  const bool is_plain = is_number(in_.peek().text) && in_.at("]", 1);
  in_.write(fmt::format("{}({}, (", is_plain ? "PLAIN_INDEX" : "INDEX", array));
  read_expression();
  in_.write(fmt::format("), {})", line));
  in_.expect("]");
}

}  // namespace myxo::agents
