#include "sim/membranes/formats/plingua/membrane_parser.hpp"

namespace myxo::membranes::plingua {

bool MembraneParser::at_brackets() {
  const Token& token = lexer_.peek();
  return token.is("[") || token.is("+") || token.is("-");
}

void MembraneParser::add_term(MultisetForm& multiset, const Name& object) {
  multiset.terms.push_back({object, lexer_.accept("*") ? expressions_.atom() : Expressions{}});
}

void MembraneParser::add_items(MultisetForm& multiset, bool may_dissolve) {
  multiset.is_written = true;
  do {
    if (may_dissolve && lexer_.accept("@d")) {
      multiset.dissolves = true;
    } else if (!lexer_.accept("#")) {
      add_term(multiset, expressions_.name("an object"));
    }
  } while (lexer_.accept(","));
}

MultisetForm MembraneParser::multiset(bool may_dissolve) {
  MultisetForm result;
  const Token& token = lexer_.peek();
  if (token.kind == Token::Kind::name || token.is("#") || token.is("@d")) add_items(result, may_dissolve);
  return result;
}

MultisetForm MembraneParser::multiset_from(const Name& first) {
  MultisetForm result{.is_written = true};
  add_term(result, first);
  if (lexer_.accept(",")) add_items(result, false);
  return result;
}

Brackets MembraneParser::open(bool may_dissolve) {
  Brackets brackets{lexer_.peek().offset};
  if (lexer_.accept("+")) {
    brackets.charge = Charge::plus;
  } else if (lexer_.accept("-")) {
    brackets.charge = Charge::minus;
  }
  lexer_.expect("[");
  brackets.inside = multiset(may_dissolve);
  return brackets;
}

Name MembraneParser::label() {
  if (!lexer_.accept("'")) lexer_.fail_expecting("a label, as in []'1");
  return expressions_.label();
}

// This is a loop and not a recursion, since a tree may have any depth.
std::vector<MembraneForm> MembraneParser::tree() {
  std::vector<MembraneForm> membranes;
  std::uint32_t inside = no_parent;
  do {
    if (membranes.empty() || at_brackets()) {
      if (membranes.size() == most_membranes) {
        source_.fail(lexer_.peek().offset,
                     fmt::format("the tree is past the limit of {} membranes", most_membranes));
      }
      membranes.push_back({inside, open(false)});
      inside = membranes.size() - 1;
    } else {
      lexer_.expect("]");
      membranes[inside].brackets.label = label();
      inside = membranes[inside].parent;
    }
  } while (inside != no_parent);
  return membranes;
}

void MembraneParser::refuse_inner_membrane() {
  if (at_brackets()) {
    source_.fail(lexer_.peek().offset, "this model has no rules with one membrane inside another");
  }
}

RuleForm MembraneParser::rule(MultisetForm taken) {
  RuleForm form{std::move(taken), open(false)};
  refuse_inner_membrane();
  if (lexer_.accept("-->")) {
    form.after.push_back({lexer_.peek().offset, form.before.charge, multiset(true)});
    refuse_inner_membrane();
    lexer_.expect("]");
    form.before.label = label();
    return form;
  }
  if (!lexer_.accept("]")) lexer_.fail_expecting("'-->' or ']'");
  form.before.label = label();
  if (!form.taken.is_written) form.taken = multiset();
  lexer_.expect("-->");
  form.given = multiset();
  while (at_brackets()) {
    Brackets brackets = open(true);
    if (form.after.size() == 2) {
      source_.fail(brackets.offset, "a membrane divides into two, and this is a third daughter");
    }
    refuse_inner_membrane();
    lexer_.expect("]");
    if (lexer_.accept("'")) brackets.label = expressions_.label();
    form.after.push_back(std::move(brackets));
  }
  if (!form.after.empty() && (lexer_.peek().kind == Token::Kind::name || lexer_.peek().is("#"))) {
    add_items(form.given, false);
  }
  return form;
}

}  // namespace myxo::membranes::plingua
