#pragma once

#include "sim/membranes/formats/plingua/lexer.hpp"
#include "sim/membranes/formats/plingua/syntax.hpp"

namespace myxo::membranes::plingua {

// Parses expressions and indexed names, and appends their code to `operations`.
class ExpressionParser {
 public:
  ExpressionParser(const SourceFile& source, Lexer& lexer, std::vector<Operation>& operations)
      : source_(source), lexer_(lexer), operations_(operations) {}

  Expressions expression();
  // Parses one or more expressions, separated by commas and followed by `closer`.
  Expressions list(std::string_view closer);
  // Parses a single operand, which is all that may follow the * of a multiplicity.
  Expressions atom();
  Name name(std::string_view what);
  Name label();

 private:
  std::uint32_t here() const { return operations_.size(); }
  void operators_from(int level);
  void number(const Token& token);
  void variable(const Token& token);

  const SourceFile& source_;
  Lexer& lexer_;
  std::vector<Operation>& operations_;
  int depth_ = 0;
};

}  // namespace myxo::membranes::plingua
