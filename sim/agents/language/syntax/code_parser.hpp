#pragma once

#include "sim/agents/language/syntax/syntax.hpp"
#include "sim/agents/language/token_cursor.hpp"

namespace myxo::agents {

// Parses the expressions and the statements of a .model file. A statement ends with its line, unless a
// bracket is open or a sign joins the lines.
class CodeParser {
 public:
  CodeParser(Diagnostics& diagnostics, TokenCursor& in) : diagnostics_(diagnostics), in_(in) {}

  Node expression();
  // Stops before `in`, `..` and the comparisons.
  Node arithmetic() { return operators(additive_level); }
  Node block();

  const Token& take_name(std::string_view what = "a name");
  // Whether the next token is a name on the same line.
  bool at_name_on_line(std::size_t ahead = 0) const;
  std::vector<Node> lengths();
  bool at_end_of_statement() const;
  void end_statement();
  // Takes an empty statement.
  bool accept_semicolon();
  // After a mistake, goes on behind the statement or the declaration that begins at `start`.
  void skip_statement(std::size_t start);

 private:
  enum Level : std::uint8_t {
    or_level,
    and_level,
    not_level,
    comparison_level,
    additive_level,
    multiplicative_level,
    unary_level
  };

  Node make(Node::Kind kind, Token token, std::vector<Node> parts = {}) const;
  void refuse_other_languages() const;
  Node operators(int level);
  Node comparison();
  Node unary();
  Node chain();
  Node primary();
  Node argument();
  Node set_after(Node first);
  Node comprehension(Node value);

  Node statement();
  Node condition();
  Node branch();
  Node variable();
  Node simple_statement();

  Diagnostics& diagnostics_;
  TokenCursor& in_;
};

}  // namespace myxo::agents
