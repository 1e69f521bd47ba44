#pragma once

#include "sim/membranes/formats/plingua/expression_parser.hpp"

namespace myxo::membranes::plingua {

// Reads the parts of a statement that are made of objects and square brackets.
class MembraneParser {
 public:
  MembraneParser(const Script& script, Lexer& lexer, ExpressionParser& parts)
      : script_(script), lexer_(lexer), parts_(parts) {}

  bool at_brackets();
  // There may be none. Only what a rule leaves inside a membrane may have @d.
  Bag bag(bool may_dissolve = false);
  // The same, once the name of its first object has been read.
  Bag bag_from(const Name& first);
  std::vector<Branch> tree();
  // The rest of a rule, after the objects that stand before its membrane.
  RuleForm rule(Bag taken);

 private:
  void add_term(Bag& bag, const Name& object);
  void add_items(Bag& bag, bool may_dissolve);
  Brackets open(bool may_dissolve);
  void refuse_inner_membrane();
  Name label();

  const Script& script_;
  Lexer& lexer_;
  ExpressionParser& parts_;
};

}  // namespace myxo::membranes::plingua
