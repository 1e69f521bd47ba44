// The statements of a .cl file.

#include <set>
#include "sim/agents/language/c/parser.hpp"

namespace myxo::agents {
namespace {

// Adds 1 to a count for as long as it lives.
class Inside {
 public:
  explicit Inside(int& count) : count_(count) { ++count; }
  Inside(const Inside&) = delete;
  Inside& operator=(const Inside&) = delete;
  ~Inside() { --count_; }

 private:
  int& count_;
};

}  // namespace

// Reads up to the closing brace.
Statement CParser::read_block() {
  Statement block;
  while (!in_.at("}") && !in_.at("")) {
    const std::size_t start = in_.position();
    const bool declares = starts_type() || in_.at("typedef");
    if (!Diagnostics::attempt(
            [&] { block.body.push_back(declares ? read_declaration() : read_statement()); }))
      skip_statement(start);
  }
  return block;
}

Statement CParser::read_statement() {
  const Scope scope(*this);
  if (in_.accept("{")) {
    Statement block = read_block();
    in_.expect("}");
    return block;
  }
  if (in_.accept("while")) {
    Expression condition = read_condition();
    return {Statement::Kind::loop, list_of(std::move(condition)), list_of(read_loop_body())};
  }
  if (in_.accept("do")) {
    Statement body = read_loop_body();
    in_.expect("while");
    Statement loop{Statement::Kind::do_loop, list_of(read_condition()), list_of(std::move(body))};
    in_.expect(";");
    return loop;
  }
  if (in_.at("if")) return read_if();
  if (in_.at("for")) return read_for();
  if (in_.at("switch")) return read_switch();
  if (in_.at("return")) return read_return();
  if (in_.at("break") || in_.at("continue")) return read_jump();
  if (in_.peek().text.starts_with("for_each_") && find_word(in_.peek().text) != nullptr)
    return read_agent_loop();
  return read_plain_statement();
}

Expression CParser::read_condition() {
  in_.expect("(");
  Expression condition = read_expression();
  if (condition.kind == Expression::Kind::assignment && !condition.operands.back().has_effects)
    diagnostics_.warn(condition.where, "this condition assigns a value. To compare, write ==.");
  in_.expect(")");
  return converted(std::move(condition), types::boolean);
}

// A long chain of `else if` is not nested.
Statement CParser::read_if() {
  Statement branch{Statement::Kind::branch};
  while (in_.accept("if")) {
    branch.values.push_back(read_condition());
    if (in_.at(";"))
      diagnostics_.warn(in_.peek().where,
                        "this ';' ends the if, so what follows runs whatever the condition");
    branch.body.push_back(read_statement());
    if (!in_.accept("else")) return branch;
  }
  branch.body.push_back(read_statement());
  return branch;
}

Statement CParser::read_loop_body() {
  const Inside loop(loops_);
  return read_statement();
}

Statement CParser::read_for() {
  in_.take();
  in_.expect("(");
  Statement first = starts_type() ? read_declaration() : read_plain_statement();
  Statement loop{Statement::Kind::loop};
  loop.values.push_back(in_.at(";") ? make_.literal(types::boolean, 1)
                                    : converted(read_expression(), types::boolean));
  in_.expect(";");
  if (!in_.at(")")) loop.values.push_back(read_expression());
  in_.expect(")");
  loop.body.push_back(read_loop_body());
  return block_of(list_of(std::move(first), std::move(loop)));
}

// A label stands only at this level, where no variable does, so none is jumped over.
Statement CParser::read_switch() {
  const Token& word = in_.take();
  in_.expect("(");
  Statement select{Statement::Kind::select, list_of(promoted(read_expression(), word))};
  const Type* type = select.values.front().type;
  if (!type->is_whole()) diagnostics_.refuse(word.where, "switch needs a whole number", "Use to_int.");
  in_.expect(")");
  in_.expect("{");
  const Inside inside(switches_);
  std::set<std::optional<double>> labels;
  while (!in_.accept("}")) {
    const Location where = in_.peek().where;
    if (!in_.at("case") && !in_.at("default")) {
      select.body.push_back(read_statement());
      continue;
    }
    Statement& label = select.body.emplace_back(Statement{Statement::Kind::label});
    if (in_.take().text == "case") label.values.push_back(make_.convert(make_.whole(read_constant()), type));
    if (!labels.insert(label.values.empty() ? std::nullopt : std::optional(label.values.front().number))
             .second)
      diagnostics_.refuse(where, "the switch already has this case");
    in_.expect(":");
  }
  return select;
}

Statement CParser::read_jump() {
  const bool breaks = in_.at("break");
  if (loops_ == 0 && (!breaks || switches_ == 0))
    in_.refuse(fmt::format("{} stands outside any loop", in_.peek().text));
  in_.take();
  in_.expect(";");
  return {breaks ? Statement::Kind::break_loop : Statement::Kind::continue_loop};
}

Statement CParser::read_return() {
  const Function& function = make_.function();
  const Token& word = in_.take();
  if (in_.at(";") && function.result != types::nothing)
    diagnostics_.refuse(word.where, fmt::format("{} must return a value", function.name));
  Statement leave{Statement::Kind::leave};
  if (!in_.at(";")) {
    Expression value = read_expression();
    if (function.result == types::nothing && value.type != types::nothing)
      diagnostics_.refuse(value.where, fmt::format("{} is void, so it cannot return a value", function.name));
    leave.values.push_back(converted(std::move(value), function.result, Use::stored));
  }
  in_.expect(";");
  return leave;
}

Statement CParser::read_agent_loop() {
  const Token& word = in_.take();
  const Token* name = nullptr;
  Expression start = read_word(word, *find_word(word.text), &name);
  const int breed = start.subject;
  const Variable& other = make_.declare({name->text, rules_.agents[breed], false, true});
  declare(*name, {.kind = Name::Kind::pointer, .variable = &other});
  const Expression cursor = make_.temporary(types::cursor);
  Statement begin = statement_of(make_.assign(cursor, std::move(start)));
  Statement body = read_loop_body();
  return block_of(
      list_of(std::move(begin), make_.loop_over_agents(cursor, make_.variable(other), std::move(body))));
}

Statement CParser::read_plain_statement() {
  if (in_.accept(";")) return {};
  const Token& first = in_.peek();
  const std::string& word = first.text;
  if (starts_type())
    in_.refuse("a variable cannot be declared here", "Put braces round it and the code that uses it.");
  if (is_one_of(word, {"union", "goto", "asm", "__asm", "__asm__", "static", "volatile"}) &&
      find(word) == nullptr && !prototypes_.contains(word))
    in_.refuse(fmt::format("rules cannot use {}", word));
  // Nothing but a declaration begins with two names.
  if (is_name(word) && !is_c_keyword(word) && find(word) == nullptr && is_name(in_.peek(1).text)) read_type();
  Expression value = read_expression();
  in_.expect(";");
  const bool is_operation =
      value.kind == Expression::Kind::operation && value.op != Operator::both && value.op != Operator::either;
  if (value.type != types::nothing && (is_operation || !value.has_effects)) {
    diagnostics_.warn(first.where, is_operation && value.op == Operator::equal
                                       ? "this compares, and the result is not used. To assign, write =."
                                       : "the value of this statement is not used");
  }
  return statement_of(std::move(value));
}

}  // namespace myxo::agents
