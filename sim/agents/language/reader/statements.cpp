#include "sim/agents/language/reader/reader.hpp"

namespace myxo::agents {

// Up to its closing brace.
void RuleReader::read_block() {
  while (!in_.at("}")) starts_type() || in_.at("typedef") ? read_declaration() : read_statement();
}

void RuleReader::read_statement() {
  const Level level(*this);
  if (in_.accept("{")) {
    read_block();
    in_.expect("}");
  } else if (in_.at("if")) {
    // A long chain of `else if` is not nested.
    while (in_.accept("if")) {
      read_condition();
      read_statement();
      if (!in_.accept("else")) return;
    }
    read_statement();
  } else if (in_.accept("while")) {
    read_condition();
    read_statement();
  } else if (in_.accept("do")) {
    read_statement();
    in_.expect("while");
    read_condition();
    in_.expect(";");
  } else if (in_.at("for")) {
    read_for();
  } else if (in_.accept("switch")) {
    read_switch();
  } else if (in_.at("return")) {
    read_return();
  } else if (in_.accept("break") || in_.accept("continue")) {
    in_.expect(";");
  } else if (in_.peek().text.starts_with("for_each_") && is_word(in_.peek().text)) {
    read_agent_loop();
  } else {
    read_plain_statement();
  }
}

void RuleReader::read_condition() {
  in_.expect("(");
  read_expression();
  in_.expect(")");
}

// Its first part goes in front of it, as that may come to several statements.
void RuleReader::read_for() {
  in_.skip();
  if (!in_.at("(")) in_.refuse_unexpected("'('");
  in_.skip();
  in_.write("{");
  starts_type() ? read_declaration() : read_plain_statement();
  in_.write("for (;");
  if (!in_.at(";")) read_expression();
  in_.expect(";");
  if (!in_.at(")")) read_expression();
  in_.expect(")");
  read_statement();
  in_.write("}");
}

// A label stands only at this level, where no variable does, so none is jumped over.
void RuleReader::read_switch() {
  read_condition();
  in_.expect("{");
  while (!in_.accept("}")) {
    if (in_.accept("case")) {
      read_constant();
      in_.expect(":");
    } else if (in_.accept("default")) {
      in_.expect(":");
    } else {
      read_statement();
    }
  }
}

void RuleReader::read_return() {
  const RuleFunction& function = functions_.back();
  in_.take();
  if (in_.at(";") && function.returns != "void")
    in_.refuse(fmt::format("{} must return a value", function.name));
  if (!in_.at(";")) read_expression();
  in_.expect(";");
}

void RuleReader::read_agent_loop() {
  const std::string type = in_.peek(4).text;
  declare(read_call(), Kind::pointer, type);
  read_statement();
}

void RuleReader::read_plain_statement() {
  if (in_.accept(";")) return;
  const std::string& word = in_.peek().text;
  if (starts_type())
    in_.refuse("a variable cannot be declared here", "Put braces round it and the code that uses it.");
  if (is_one_of(word, {"union", "goto", "asm", "__asm", "__asm__", "static", "volatile"}) &&
      find(word) == nullptr && !headings_.contains(word))
    in_.refuse(fmt::format("rules cannot use {}", word));
  // Nothing but a declaration begins with two names.
  if (is_name(word) && !RuleText::is_keyword(word) && find(word) == nullptr && is_name(in_.peek(1).text))
    read_type();
  // In brackets, no compiler can take it for a declaration.
  in_.write("(");
  read_expression();
  in_.write(")");
  in_.expect(";");
}

}  // namespace myxo::agents
