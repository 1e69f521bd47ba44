#pragma once

#include "sim/membranes/formats/plingua/lexer.hpp"
#include "sim/membranes/formats/plingua/syntax.hpp"

namespace myxo::membranes::plingua {

// Reads the parts of a statement that have arithmetic in them, and appends that to `operations`.
class ExpressionParser {
 public:
  ExpressionParser(const Script& script, Lexer& lexer, std::vector<Operation>& operations)
      : script_(script), lexer_(lexer), operations_(operations) {}

  Expressions expression();
  // One or more, with commas between them and `closer` after them.
  Expressions list(std::string_view closer);
  // What may follow the * of a multiplicity.
  Expressions atom();
  Name name(std::string_view what);
  Name label();

 private:
  std::uint32_t here() const { return operations_.size(); }
  void operators_from(int level);
  void number(const Token& token);
  void variable(const Token& token);

  const Script& script_;
  Lexer& lexer_;
  std::vector<Operation>& operations_;
  int depth_ = 0;
};

}  // namespace myxo::membranes::plingua
