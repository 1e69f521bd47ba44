#include "sim/membranes/formats/plingua/membrane_parser.hpp"

namespace myxo::membranes::plingua {

bool MembraneParser::at_brackets() {
  const Token& token = lexer_.peek();
  return token.is("[") || token.is("+") || token.is("-");
}

void MembraneParser::add_term(Bag& bag, const Name& object) {
  bag.terms.push_back({object, lexer_.accept("*") ? parts_.atom() : Expressions{}});
}

void MembraneParser::add_items(Bag& bag, bool may_dissolve) {
  bag.is_typed = true;
  do {
    if (may_dissolve && lexer_.accept("@d")) {
      bag.dissolves = true;
    } else if (!lexer_.accept("#")) {
      add_term(bag, parts_.name("an object"));
    }
  } while (lexer_.accept(","));
}

Bag MembraneParser::bag(bool may_dissolve) {
  Bag result;
  const Token& token = lexer_.peek();
  if (token.kind == Token::Kind::name || token.is("#") || token.is("@d")) add_items(result, may_dissolve);
  return result;
}

Bag MembraneParser::bag_from(const Name& first) {
  Bag result{.is_typed = true};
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
  brackets.inside = bag(may_dissolve);
  return brackets;
}

Name MembraneParser::label() {
  if (!lexer_.accept("'")) lexer_.fail_expecting("a label, as in []'1");
  return parts_.label();
}

// This is a loop and not a recursion, since a tree may have any depth.
std::vector<Branch> MembraneParser::tree() {
  std::vector<Branch> branches;
  std::uint32_t inside = no_parent;
  do {
    if (branches.empty() || at_brackets()) {
      if (branches.size() == most_membranes) {
        script_.fail(lexer_.peek().offset,
                     fmt::format("the tree is past the limit of {} membranes", most_membranes));
      }
      branches.push_back({inside, open(false)});
      inside = branches.size() - 1;
    } else {
      lexer_.expect("]");
      branches[inside].brackets.label = label();
      inside = branches[inside].parent;
    }
  } while (inside != no_parent);
  return branches;
}

void MembraneParser::refuse_inner_membrane() {
  if (at_brackets()) {
    script_.fail(lexer_.peek().offset, "this model has no rules with one membrane inside another");
  }
}

RuleForm MembraneParser::rule(Bag taken) {
  RuleForm form{std::move(taken), open(false)};
  refuse_inner_membrane();
  if (lexer_.accept("-->")) {
    form.after.push_back({lexer_.peek().offset, form.before.charge, bag(true)});
    refuse_inner_membrane();
    lexer_.expect("]");
    form.before.label = label();
    return form;
  }
  if (!lexer_.accept("]")) lexer_.fail_expecting("'-->' or ']'");
  form.before.label = label();
  if (!form.taken.is_typed) form.taken = bag();
  lexer_.expect("-->");
  form.given = bag();
  while (at_brackets()) {
    Brackets brackets = open(true);
    if (form.after.size() == 2) {
      script_.fail(brackets.offset, "a membrane divides into two, and this is a third daughter");
    }
    refuse_inner_membrane();
    lexer_.expect("]");
    if (lexer_.accept("'")) brackets.label = parts_.label();
    form.after.push_back(std::move(brackets));
  }
  if (!form.after.empty() && (lexer_.peek().kind == Token::Kind::name || lexer_.peek().is("#"))) {
    add_items(form.given, false);
  }
  return form;
}

}  // namespace myxo::membranes::plingua
