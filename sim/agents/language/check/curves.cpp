// What the window has the device sample: curves with their handles, and the colours of an array's indices.

#include <fmt/core.h>

#include "sim/agents/language/check/checker.hpp"
#include "sim/agents/language/tree/uses.hpp"

namespace myxo::agents {

// The function takes what launchers/weights.cl passes.
Checker::Sampled Checker::begin_sampled_function() {
  frame_->function.result = types::real;
  Sampled asked{make().variable(frame_->add_parameter({"turn ", types::integer})),
                make().variable(frame_->add_parameter({"question ", types::integer}))};
  frame_->add_parameter({"offset ", space_.vector});
  return asked;
}

void Checker::finish_sampled_function(std::vector<Statement> body, const std::string& what) {
  frame_->function.body = block_of(std::move(body));
  if (const Expression* reading = first_reading_of_the_world(frame_->function))
    diagnostics_.refuse(reading->where, fmt::format("{} can depend only on parameters", what));
}

// An infinite number or a NaN would be a fault, whereas a curve only has a gap there.
Statement Checker::answer_with(const Sampled& asked, Expression first, Expression second) {
  std::vector<Expression> before;
  const Expression answer =
      make().kept(make().conditional(make().operation(Operator::equal, asked.question, make().whole(0)),
                                     make().convert(std::move(first), types::real),
                                     make().convert(std::move(second), types::real)),
                  before);
  const Expression none = make().literal(types::real, CurveCode::no_value);
  Expression is_finite = make().operation(
      Operator::both, make().operation(Operator::less, answer, none),
      make().operation(Operator::greater, answer, make().literal(types::real, -CurveCode::no_value)));
  return {Statement::Kind::leave,
          list_of(make().after(std::move(before), make().conditional(std::move(is_finite), answer, none)))};
}

// Adds the target's parameter to the handle.
Expression Checker::index_of_target(const Node& target, CurveCode::Handle& handle) {
  const Node* name = &target;
  while (name->is(Syntax::index)) name = &name->parts.front();
  const Expression place = expression(target);
  const auto found = std::ranges::find(declared_.params, name->token.text, &Parameter::name);
  if (!name->is(Syntax::name) || found == declared_.params.end() ||
      !(is_in_table(found->value) ? place.type == types::real
                                  : std::holds_alternative<double>(found->value) ||
                                        std::holds_alternative<std::int64_t>(found->value)))
    diagnostics_.refuse(target.start(),
                        "a handle changes a parameter that is a number, or one number of an array",
                        "Write, for example, handle reach or handle weights[2].");
  handle.params.push_back(static_cast<int>(found - declared_.params.begin()));
  return word_offset(place);
}

Statement Checker::handle_turns(const HandleSyntax& written, const Sampled& asked, int first_turn,
                                CurveCode::Handle& handle) {
  using enum Operator;
  if (written.targets.size() > 2)
    diagnostics_.refuse(written.targets[2].start(),
                        "a handle moves in two directions, so it can change two numbers");
  handle.where = written.targets.front().start();
  const Scope scope(*frame_);
  const Expression turn = make().operation(subtract, asked.turn, make().whole(first_turn));
  std::vector<Statement> body;
  if (written.turns) {
    handle.copies = CurveCode::most_copies + 1;
    Expression first = value_as(written.turns.parts.front(), types::integer);
    Expression last = value_as(written.turns.parts.back(), types::integer);
    const Expression counter = make().variable(declare(written.counter, types::integer, true));
    body.push_back(statement_of(make().assign(
        counter,
        make().operation(add, std::move(first), make().operation(shift_right, turn, make().whole(1))))));
    Expression is_past = make().operation(written.turns.token.text == ".." ? greater : greater_or_equal,
                                          counter, std::move(last));
    body.push_back(if_then(std::move(is_past), answer_with(asked, make().whole(-1), make().whole(-1))));
  }
  Expression first_index = index_of_target(written.targets.front(), handle);
  Expression second_index =
      written.targets.size() == 2 ? index_of_target(written.targets.back(), handle) : make().whole(0);
  body.push_back(
      if_then(make().operation(equal, make().operation(bit_and, turn, make().whole(1)), make().whole(1)),
              answer_with(asked, std::move(first_index), std::move(second_index))));
  Expression x = value_as(written.place.front(), types::real);
  body.push_back(answer_with(asked, std::move(x), value_as(written.place.back(), types::real)));
  return if_then(make().operation(less, turn, make().whole(2 * handle.copies)), block_of(std::move(body)));
}

void Checker::add_curve(const Declaration& declaration) {
  using enum Operator;
  Frame frame(*this, "the curve " + declaration.name.text, declaration.name.where, whole_world);
  CurveCode curve{declaration.name.text, declaration.argument.text, declaration.help, &frame.function};
  const Sampled asked = begin_sampled_function();
  const auto is_before = [&](int turn) { return make().operation(less, asked.turn, make().whole(turn)); };
  std::vector<Statement> body;
  {
    const Expression low = value_as(declaration.lengths.front(), types::real);
    Expression width = make().operation(subtract, value_as(declaration.lengths.back(), types::real), low);
    Expression share = make().operation(divide, make().convert(asked.turn, types::real),
                                        make().literal(types::real, CurveCode::points - 1));
    const Scope scope(frame);
    const Expression x = make().variable(declare(declaration.argument, types::real, true));
    Statement place = statement_of(make().assign(
        x, make().operation(add, low, make().operation(multiply, std::move(width), std::move(share)))));
    body.push_back(
        if_then(is_before(CurveCode::points),
                block_of(list_of(std::move(place),
                                 answer_with(asked, x, value_as(declaration.value, types::real))))));
  }
  const auto end_of_y = [&](std::size_t end) {
    return declaration.range.empty() ? make().whole(0) : value_as(declaration.range[end], types::real);
  };
  int turn = CurveCode::points + 1;
  Expression lowest = end_of_y(0);
  body.push_back(if_then(is_before(turn), answer_with(asked, std::move(lowest), end_of_y(1))));
  for (const HandleSyntax& written : declaration.handles) {
    body.push_back(handle_turns(written, asked, turn, curve.handles.emplace_back()));
    turn += 2 * curve.handles.back().copies;
  }
  body.push_back({Statement::Kind::leave, list_of(make().literal(types::real))});
  finish_sampled_function(std::move(body), "a curve");
  rules_.curves.push_back(std::move(curve));
}

void Checker::add_index_colours(const Declaration& declaration, const Option& option) {
  using enum Operator;
  const std::string& name = declaration.name.text;
  const auto parameter = std::ranges::find(declared_.params, name, &Parameter::name);
  if (parameter == declared_.params.end() || !is_in_table(parameter->value) || !option.value)
    diagnostics_.refuse(option.name.where, "colours are for the rows and columns of an array",
                        "Write, for example: (colours = hue(index / 6))");
  Frame frame(*this, "the colours of " + name, option.name.where, whole_world);
  const Sampled asked = begin_sampled_function();
  const Variable& index = make().declare({"index", types::integer, false, true});
  frame.scopes.front()[index.name] = &index;
  const Expression colour = make().temporary(types::colour);
  std::vector<Statement> body = list_of(statement_of(
      make().assign(make().variable(index), make().operation(shift_right, asked.turn, make().whole(1)))));
  body.push_back(statement_of(make().assign(colour, value_as(option.value, types::colour))));
  body.push_back(if_then(
      make().operation(equal, make().operation(bit_and, asked.turn, make().whole(1)), make().whole(0)),
      answer_with(asked, make().part(colour, 0), make().part(colour, 1))));
  body.push_back(answer_with(asked, make().part(colour, 2), make().whole(0)));
  finish_sampled_function(std::move(body), "the colours of an array");
  // A model that uses another may declare the parameter again.
  std::erase_if(rules_.index_colours, [&](const IndexColours& it) { return it.parameter == name; });
  rules_.index_colours.push_back({name, &frame.function});
}

}  // namespace myxo::agents
