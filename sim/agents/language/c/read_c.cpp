#include "sim/agents/language/c/read_c.hpp"

#include "sim/agents/language/c/macros.hpp"
#include "sim/agents/language/c/parser.hpp"
#include "sim/agents/language/tree/uses.hpp"

namespace myxo::agents {

void read_c_rules(Rules& rules, Diagnostics& diagnostics, const Declarations& declared) {
  rules.spelling = Spelling::c;
  Diagnostics::attempt([&] {
    std::vector<Token> tokens =
        expand_macros(diagnostics, read_tokens(diagnostics, 0, Spelling::c), declared);
    for (const Token& token : tokens) {
      if (token.text == "double")
        diagnostics.refuse(token.where, "rules cannot use double, which not every device has", "Use float.");
      if (is_one_of(token.text, {"\"", "'"}))
        diagnostics.refuse(token.where, "rules cannot hold text in quotes");
    }
    CParser(rules, diagnostics, declared, std::move(tokens)).read_file();
  });
  diagnostics.throw_if_any();
  if (rules.functions.empty()) diagnostics.report({}, "the rules hold no functions");
  check_calls(rules, diagnostics);
  diagnostics.throw_if_any();
}

bool is_reserved_in_c(std::string_view name) {
  return is_c_keyword(name) || is_one_of(name, {"x", "y", "w", "field_count", "double"});
}

}  // namespace myxo::agents
