#include "sim/agents/language/syntax/code_parser.hpp"

#include "base/text.hpp"
#include "sim/agents/language/tree/builder.hpp"
#include "sim/agents/language/tree/words.hpp"

namespace myxo::agents {

const Location& Node::start() const {
  const bool begins_with_part = is(Kind::binary) || is(Kind::comparison) || is(Kind::member) ||
                                is(Kind::index) || is(Kind::call) || is(Kind::set) || is(Kind::assignment);
  return begins_with_part ? parts.front().start() : token.where;
}

bool is_model_keyword(std::string_view name) {
  return is_one_of(name,
                   {"if",  "then", "else", "for", "in",  "while", "repeat", "break",  "continue", "return",
                    "let", "and",  "or",   "not", "mod", "true",  "false",  "nobody", "self",     "patches"});
}

std::string text_in_quotes(const Token& token) {
  std::string text;
  for (const std::string_view line :
       split(std::string_view(token.text).substr(1, token.text.size() - 2), '\n')) {
    if (!text.empty() && (text.back() != '\n' || trim(line).empty())) text += trim(line).empty() ? '\n' : ' ';
    text += trim(line);
  }
  return std::string(trim(text));
}

Node CodeParser::make(Syntax kind, Token token, std::vector<Node> parts) const {
  constexpr int deepest = 300;
  Node node{kind, std::move(token), std::move(parts)};
  for (const Node& part : node.parts) node.depth = std::max(node.depth, part.depth + 1);
  if (node.depth > deepest)
    diagnostics_.refuse(node.token.where, "this expression is too long", "Work it out in several steps.");
  return node;
}

const Token& CodeParser::take_name(std::string_view what) {
  if (is_model_keyword(in_.peek().text))
    in_.refuse(fmt::format("'{}' is a word of the language, so it cannot be {}", in_.peek().text, what));
  if (!is_name(in_.peek().text)) in_.refuse_unexpected(what);
  return in_.take();
}

bool CodeParser::at_name_on_line(std::size_t ahead) const {
  const Token& token = in_.peek(ahead);
  return is_name(token.text) && !token.starts_line && !is_model_keyword(token.text);
}

std::vector<Node> CodeParser::lengths() {
  std::vector<Node> all;
  while (in_.accept("[")) {
    all.push_back(expression());
    in_.expect("]");
  }
  return all;
}

bool CodeParser::at_end_of_statement() const {
  return in_.peek().starts_line || in_.at("}") || in_.at(";");
}

void CodeParser::refuse_other_languages() const {
  for (const auto& [sign, advice] : {std::pair{"&&", "Write and."},
                                     {"||", "Write or."},
                                     {"!", "Write not."},
                                     {"%", "Write mod."},
                                     {"++", "Write += 1."},
                                     {"->", "Write a dot."},
                                     {"?", "Write if CONDITION then A else B."},
                                     {"'", "A text is in double quotation marks."}}) {
    if (in_.at(sign)) in_.refuse(fmt::format("there is no sign '{}' in this language", sign), advice);
  }
}

void CodeParser::end_statement() {
  refuse_other_languages();
  if (!at_end_of_statement()) {
    if (is_one_of(in_.peek().text, {"within", "on", "around"}))
      in_.refuse("a set is not a value",
                 "Write it where it is used: after `in`, or in count, one_of and their like.");
    const bool follows_name =
        is_name(in_.previous().text) && (is_name(in_.peek().text) || is_number(in_.peek().text));
    in_.refuse_unexpected("the end of the line", follows_name
                                                     ? fmt::format("Arguments go in brackets, as in {}({}).",
                                                                   in_.previous().text, in_.peek().text)
                                                     : "");
  }
  in_.accept(";");
}

void CodeParser::skip_statement(std::size_t start) {
  const std::size_t mistake = in_.position();
  in_.go_to(start);
  for (int braces = 0, brackets = 0; !in_.at("") && (braces > 0 || !in_.at("}"));) {
    const std::string& text = in_.take().text;
    braces += text == "{" ? 1 : text == "}" ? -1 : 0;
    brackets += text == "(" || text == "[" ? 1 : text == ")" || text == "]" ? -1 : 0;
    // A bracket that is never closed must not take the rest of the block with it.
    const bool goes_on = (brackets > 0 && text == ",") || in_.at("else") || in_.at("{");
    if (braces == 0 && in_.position() >= mistake && in_.peek().starts_line && !goes_on) return;
  }
}

Node CodeParser::expression() {
  const TokenCursor::Nesting nesting(in_);
  if (!in_.at("if")) return operators(or_level);
  const Token& word = in_.take();
  Node test = condition();
  in_.expect("then");
  Node first = expression();
  in_.expect("else");
  return make(Syntax::conditional, word, list_of(std::move(test), std::move(first), expression()));
}

Node CodeParser::operators(int level) {
  if (level == unary_level) return unary();
  if (level == comparison_level) return comparison();
  if (level == not_level) {
    if (!in_.at("not")) return comparison();
    const TokenCursor::Nesting nesting(in_);
    const Token& word = in_.take();
    return make(Syntax::unary, word, list_of(operators(not_level)));
  }
  const auto at_sign = [&] {
    const std::string& text = in_.peek().text;
    return level == or_level         ? text == "or"
           : level == and_level      ? text == "and"
           : level == additive_level ? is_one_of(text, {"+", "-"})
                                     : is_one_of(text, {"*", "/", "mod"});
  };
  Node left = operators(level + 1);
  while (at_sign()) {
    const Token& sign = in_.take();
    Node right = operators(level + 1);
    left = make(Syntax::binary, sign, list_of(std::move(left), std::move(right)));
  }
  return left;
}

Node CodeParser::comparison() {
  std::vector<Node> parts = list_of(arithmetic());
  while (is_one_of(in_.peek().text, {"<", "<=", ">", ">=", "==", "!="})) {
    parts.push_back(make(Syntax::name, in_.take()));
    parts.push_back(arithmetic());
  }
  refuse_other_languages();
  if (parts.size() == 1) return std::move(parts.front());
  const Token sign = parts[1].token;
  return make(Syntax::comparison, sign, std::move(parts));
}

// A power binds more tightly than a minus before it, as in mathematics.
Node CodeParser::unary() {
  if (in_.at("-")) {
    const TokenCursor::Nesting nesting(in_);
    const Token& sign = in_.take();
    return make(Syntax::unary, sign, list_of(unary()));
  }
  Node base = chain();
  if (!in_.at("^")) return base;
  const TokenCursor::Nesting nesting(in_);
  const Token& sign = in_.take();
  return make(Syntax::binary, sign, list_of(std::move(base), unary()));
}

Node CodeParser::chain() {
  Node value = primary();
  while (true) {
    const Token& sign = in_.peek();
    if (in_.accept(".")) {
      const Token& name = take_name();
      value = make(Syntax::member, name, list_of(std::move(value)));
    } else if (!sign.starts_line && in_.accept("[")) {
      value = make(Syntax::index, sign, list_of(std::move(value), expression()));
      if (in_.at(","))
        in_.refuse("an index is one value", "Write a[i][j] for an array, and heat[patch(x, y)] for a patch.");
      in_.expect("]");
    } else if (!sign.starts_line && (value.is(Syntax::name) || value.is(Syntax::member)) && in_.accept("(")) {
      const Token name = value.token;
      std::vector<Node> parts = list_of(std::move(value));
      for (bool more = !in_.at(")"); more; more = in_.accept(",")) parts.push_back(argument());
      if (in_.at("=")) in_.refuse("'=' assigns", "To compare, write ==.");
      in_.expect(")");
      value = make(Syntax::call, name, std::move(parts));
    } else {
      return value;
    }
  }
}

Node CodeParser::primary() {
  const Token& first = in_.peek();
  if (in_.accept("(")) {
    Node inner = expression();
    if (in_.at("=")) in_.refuse("'=' assigns", "To compare, write ==.");
    if (in_.at(",")) in_.refuse_unexpected("')'", "A vector is written as vector(x, y).");
    in_.expect(")");
    return inner;
  }
  if (in_.accept("[")) {
    std::vector<Node> items;
    do items.push_back(expression());
    while (in_.accept(",") && !in_.at("]"));
    in_.expect("]");
    return make(Syntax::list, first, std::move(items));
  }
  if (in_.at("if")) return expression();
  if (const std::string joined = first.text + "_" + in_.peek(2).text;
      in_.at("-", 1) && !in_.peek(1).follows_space && !in_.peek(2).follows_space &&
      (joined == "random_float" || !words_named(Spelling::model, joined).empty()))
    in_.refuse("a name cannot have a hyphen",
               joined == "random_float" ? "Write random_between(0, LIMIT)." : "Write " + joined + ".");
  if (in_.at("mod")) in_.refuse("mod stands between its two numbers", "Write x mod n.");
  refuse_other_languages();
  const bool is_value =
      is_name(first.text) && (!is_model_keyword(first.text) ||
                              is_one_of(first.text, {"true", "false", "nobody", "self", "patches"}));
  const Syntax kind = is_value                      ? Syntax::name
                      : is_number(first.text)       ? Syntax::number
                      : first.text.starts_with('"') ? Syntax::text
                      : first.text.starts_with('#') ? Syntax::colour
                                                    : Syntax::absent;
  if (kind == Syntax::absent) in_.refuse_unexpected("a value");
  return make(kind, in_.take());
}

Node CodeParser::set_after(Node first) {
  if (!is_one_of(in_.peek().text, {"..", "..<", "within", "on", "around", "of"})) return first;
  const Token& word = in_.take();
  std::vector<Node> parts = list_of(std::move(first), arithmetic());
  if (word.text == "within" && in_.accept("of")) parts.push_back(arithmetic());
  return make(Syntax::set, word, std::move(parts));
}

// Reads from the variable's name on.
Node CodeParser::comprehension(Node value) {
  const Token& name = take_name("a variable");
  in_.expect("in");
  Node set = set_after(arithmetic());
  Node filter = in_.accept("if") ? condition() : Node();
  return make(Syntax::comprehension, name, list_of(std::move(value), std::move(set), std::move(filter)));
}

Node CodeParser::argument() {
  const TokenCursor::Nesting nesting(in_);
  if (is_name(in_.peek().text) && in_.at("in", 1)) return comprehension({});
  Node value = expression();
  if (in_.accept("for")) return comprehension(std::move(value));
  value = set_after(std::move(value));
  if (in_.at("if") || in_.at("with"))
    in_.refuse("a condition needs a name for the member",
               "Write, for example: count(other in wolf within 3 if other.energy > 1).");
  return value;
}

Node CodeParser::condition() {
  Node test = expression();
  if (in_.at("=")) in_.refuse("'=' assigns", "To compare, write ==.");
  return test;
}

bool CodeParser::accept_semicolon() {
  if (in_.at(";") && in_.peek().starts_line && !in_.peek(1).starts_line)
    in_.refuse("a line cannot begin with ';'", "A comment begins with //.");
  return in_.accept(";");
}

Node CodeParser::block() {
  const TokenCursor::Nesting nesting(in_);
  if (!in_.at("{"))
    in_.refuse_unexpected(
        "'{'", in_.at("then") || in_.at("[") ? "What an `if` or a loop does goes between { and }." : "");
  const Token& brace = in_.take();
  std::vector<Node> statements;
  while (!in_.at("}") && !in_.at("")) {
    const std::size_t start = in_.position();
    if (!Diagnostics::attempt([&] {
          if (!accept_semicolon()) statements.push_back(statement());
        }))
      skip_statement(start);
  }
  in_.expect("}");
  return make(Syntax::block, brace, std::move(statements));
}

Node CodeParser::branch() {
  const Token& word = in_.peek();
  std::vector<Node> parts;
  while (in_.accept("if")) {
    parts.push_back(condition());
    parts.push_back(block());
    if (!in_.accept("else")) return make(Syntax::branch, word, std::move(parts));
  }
  parts.push_back(block());
  return make(Syntax::branch, word, std::move(parts));
}

Node CodeParser::variable() {
  Node type = make(Syntax::name, in_.take());
  const Token& name = take_name("a variable");
  std::vector<Node> sizes = lengths();
  if (type.is_name("let") && !in_.at("=")) in_.refuse_unexpected("'='");
  std::vector<Node> parts = list_of(std::move(type), in_.accept("=") ? expression() : Node());
  std::ranges::move(sizes, std::back_inserter(parts));
  return make(Syntax::variable, name, std::move(parts));
}

Node CodeParser::simple_statement() {
  const Token& first = in_.peek();
  if (in_.accept("break") || in_.accept("continue") || in_.accept("return"))
    return make(
        Syntax::jump, first,
        first.text == "return" && !at_end_of_statement() ? list_of(expression()) : std::vector<Node>());
  if (in_.at("else")) in_.refuse("this `else` follows no `if`");
  if (in_.at("set") && at_name_on_line(1))
    in_.refuse("there is no `set`", fmt::format("Write {} = VALUE.", in_.peek(1).text));
  if (in_.at("ask") && !in_.peek(1).starts_line)
    in_.refuse("there is no `ask`",
               "Put the code in a step of the breed itself, which all its agents run at once.");
  if (in_.at("let") || (is_name(first.text) && at_name_on_line(1))) return variable();
  Node target = expression();
  if (!is_one_of(in_.peek().text, {"=", "+=", "-=", "*=", "/="})) return target;
  const Token& sign = in_.take();
  return make(Syntax::assignment, sign, list_of(std::move(target), expression()));
}

Node CodeParser::statement() {
  const Token& first = in_.peek();
  if (in_.at("if")) return branch();
  if (in_.accept("while") || in_.accept("repeat")) {
    Node head = condition();
    return make(first.text == "while" ? Syntax::while_loop : Syntax::repeat_loop, first,
                list_of(std::move(head), block()));
  }
  if (in_.accept("for")) {
    Node head = comprehension({});
    return make(Syntax::for_loop, first, list_of(std::move(head), block()));
  }
  Node simple = simple_statement();
  if (is_one_of(simple.token.text, {"hatch", "sprout"}) && (in_.at("{") || in_.at("[")))
    in_.refuse(simple.token.text + " takes no block",
               "What a newborn does goes in its breed's rule: born { }");
  end_statement();
  return simple;
}

}  // namespace myxo::agents
