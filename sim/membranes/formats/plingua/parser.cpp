#include <algorithm>

#include "base/text.hpp"
#include "sim/membranes/formats/plingua/membrane_parser.hpp"

namespace myxo::membranes::plingua {
namespace {

class Parser {
 public:
  explicit Parser(const SourceFile& source) : source_(source) {}

  Syntax file() {
    bool has_model = false;
    while (lexer_.peek().kind != Token::Kind::end) {
      if (lexer_.accept(";")) continue;
      if (lexer_.accept("@model") || lexer_.accept("@variant")) {
        model();
        has_model = true;
      } else if (lexer_.accept("@include")) {
        const Token name = lexer_.expect(Token::Kind::string, "a file's name in quotes");
        if (!name.is("\"membrane_division_model.pli\"") &&
            !name.text.ends_with("/membrane_division_model.pli\"")) {
          source_.fail(name.offset, "only \"membrane_division_model.pli\" can be included",
                       "Myxo runs no other model, and reads a system from one file.");
        }
      } else if (!has_model) {
        lexer_.fail_expecting("'@model<membrane_division>'");
      } else if (lexer_.accept("def")) {
        module();
      } else {
        global();
      }
    }
    if (!has_model) lexer_.fail_expecting("'@model<membrane_division>'");
    return std::move(syntax_);
  }

 private:
  void model() {
    lexer_.expect("<");
    const Token name = lexer_.expect(Token::Kind::name, "a model's name");
    if (!name.is("membrane_division")) {
      source_.fail(name.offset, fmt::format("the model '{}' is not supported", name.text),
                   "Myxo runs membrane_division, which is P systems with active membranes.");
    }
    lexer_.expect(">");
  }

  void global() {
    Statement statement{lexer_.peek().offset};
    lexer_.accept("let");
    statement.action = assignment(expressions_.name("'def' or a variable"));
    finish(statement);
    std::get<Assignment>(statement.action).comment = lexer_.comment_on_line();
    syntax_.globals.push_back(std::move(statement));
  }

  void module() {
    const Token name = lexer_.expect(Token::Kind::name, "a module's name");
    const auto [entry, is_new] = syntax_.modules.try_emplace(lower_case(name.text), Module{name.offset});
    Module& module = entry->second;
    if (!is_new) {
      source_.fail(name.offset, fmt::format("the module '{}' is already defined on line {}", name.text,
                                            source_.place(module.offset).line));
    }
    lexer_.expect("(");
    if (!lexer_.accept(")")) {
      do {
        module.parameters.push_back(expressions_.name("a parameter"));
      } while (lexer_.accept(","));
      lexer_.expect(")");
    }
    module.body = block();
  }

  Block block() {
    const Offset offset = lexer_.expect("{").offset;
    const DepthGuard guard(depth_);
    if (depth_ > deepest_brackets) {
      source_.fail(offset, fmt::format("blocks are nested past the limit of {}", deepest_brackets));
    }
    Block statements;
    while (!lexer_.accept("}")) {
      if (lexer_.peek().kind == Token::Kind::end || lexer_.peek().is("def"))
        source_.fail(offset, "this '{' is never closed");
      if (lexer_.accept(";")) continue;
      Statement statement{lexer_.peek().offset};
      action(statement);
      finish(statement);
      statements.push_back(std::move(statement));
    }
    return statements;
  }

  void action(Statement& statement) {
    const Token first = lexer_.peek();
    if (first.is("{")) {
      statement.action = block();
    } else if (lexer_.accept("call")) {
      statement.action = call(lexer_.expect(Token::Kind::name, "a module's name").text);
    } else if (lexer_.accept("let")) {
      statement.action = assignment(expressions_.name("a variable"));
    } else if (lexer_.accept("@mu")) {
      statement.action = structure();
    } else if (lexer_.accept("@ms")) {
      statement.action = contents();
    } else if (first.kind == Token::Kind::name) {
      action_from_name(statement, first);
    } else if (forms_.at_brackets() || first.is("#")) {
      statement.action = forms_.rule(forms_.multiset());
    } else {
      lexer_.fail_expecting("a statement");
    }
  }

  void action_from_name(Statement& statement, const Token& first) {
    const Name name = expressions_.name("a name");
    const bool is_flow = first.is("if") || first.is("while") || first.is("for") || first.is("return");
    if (is_flow && (source_.is_version_5 || lexer_.peek().is("("))) {
      source_.fail(first.offset, fmt::format("'{}' is not supported", first.text),
                   "Use a range, as in ': 1 <= i <= n, i <> 3'.");
    }
    if (lexer_.peek().is("=")) {
      statement.action = assignment(name);
    } else if (lexer_.peek().is("(") && name.indices.empty()) {
      statement.action = call(first.text);
    } else {
      statement.action = forms_.rule(forms_.multiset_from(name));
    }
  }

  // Reads the ranges and the semicolon, which a plain block may do without.
  void finish(Statement& statement) {
    if (++statements_ > most_rules) {
      source_.fail(statement.offset, fmt::format("the file is past the limit of {} statements", most_rules));
    }
    if (lexer_.accept(":")) {
      do {
        const Loop loop = range();
        (loop.variable ? statement.loops : statement.conditions).push_back(loop);
      } while (lexer_.accept(","));
      std::ranges::reverse(statement.loops);
    } else if (std::holds_alternative<Block>(statement.action)) {
      return;
    }
    lexer_.expect(";");
  }

  Loop range() {
    const auto is_strict = [&](std::string_view expected) {
      if (!lexer_.peek().is("<") && !lexer_.peek().is("<=")) lexer_.fail_expecting(expected);
      return lexer_.take().is("<");
    };
    Loop loop{.from = expressions_.expression()};
    if (!lexer_.accept("<>")) {
      loop.skips_first = is_strict("'<', '<=' or '<>'");
      loop.variable = expressions_.name("a variable, as in '1 <= i <= n'");
      loop.skips_last = is_strict("'<' or '<=', as in '1 <= i <= n'");
    }
    loop.to = expressions_.expression();
    return loop;
  }

  Assignment assignment(const Name& variable) {
    lexer_.expect("=");
    return {variable, expressions_.expression()};
  }

  Call call(std::string_view module) {
    const bool has_arguments = lexer_.accept("(") && !lexer_.accept(")");
    return {lower_case(module), has_arguments ? expressions_.list(")") : Expressions{}};
  }

  Structure structure() {
    Structure result;
    if (lexer_.accept("(")) {
      result.host = expressions_.label();
      lexer_.expect(")");
    }
    lexer_.expect(result.host ? "+=" : "=");
    result.membranes = forms_.tree();
    return result;
  }

  Contents contents() {
    lexer_.expect("(");
    Contents result{expressions_.label()};
    lexer_.expect(")");
    result.replaces = lexer_.accept("=");
    if (!result.replaces && !lexer_.accept("+=")) lexer_.fail_expecting("'=' or '+='");
    result.multiset = forms_.multiset();
    return result;
  }

  const SourceFile& source_;
  Syntax syntax_;
  Lexer lexer_{source_};
  ExpressionParser expressions_{source_, lexer_, syntax_.operations};
  MembraneParser forms_{source_, lexer_, expressions_};
  int depth_ = 0;
  std::size_t statements_ = 0;
};

}  // namespace

bool has_include(const SourceFile& source) {
  if (lower_case(source.text).find("@include") == std::string::npos) return false;
  Lexer lexer(source);
  while (lexer.peek().kind != Token::Kind::end && !lexer.peek().is("@include")) lexer.take();
  return lexer.peek().kind != Token::Kind::end;
}

Syntax parse(const SourceFile& source) {
  return Parser(source).file();
}

}  // namespace myxo::membranes::plingua
