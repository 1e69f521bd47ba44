// The statements of a .model file.

#include "sim/agents/language/check/checker.hpp"

namespace myxo::agents {
namespace {

bool breaks_out(const Statement& statement) {
  return statement.kind == Statement::Kind::break_loop ||
         (statement.kind != Statement::Kind::loop && std::ranges::any_of(statement.body, breaks_out));
}

}  // namespace

bool Checker::always_leaves(const Statement& statement) {
  using enum Statement::Kind;
  if (statement.kind == block) return std::ranges::any_of(statement.body, always_leaves);
  if (statement.kind == branch)
    return statement.body.size() > statement.values.size() &&
           std::ranges::all_of(statement.body, always_leaves);
  if (statement.kind != loop) return statement.kind == leave;
  return statement.values.front().is_literal() && statement.values.front().number != 0 &&
         !breaks_out(statement.body.front());
}

Statement Checker::block(const Node& node) {
  const Deeper deeper(*this, node);
  const Scope scope(*frame_);
  Statement all;
  for (const Node& each : node.parts) {
    const int deaths = frame_->deaths;
    const int asked = has_count_;
    if (!Diagnostics::attempt([&] { all.body.push_back(statement(each)); })) {
      ++abandoned_statements_;
      continue;
    }
    // After `if not has(towns) { return }`, the rest may use what the scene lacks.
    if (has_count_ > asked && always_leaves(all.body.back())) break;
    if (frame_->deaths > deaths)
      all.body.push_back(if_then(make().inner("is_dying"), {Statement::Kind::leave}));
  }
  return all;
}

Statement Checker::statement(const Node& node) {
  make().at(node.token.where);
  if (node.is(Syntax::variable)) return variable(node);
  if (node.is(Syntax::assignment)) return statement_of(assignment(node));
  if (node.is(Syntax::branch)) return branch(node);
  if (node.is(Syntax::jump)) return jump(node);
  if (node.is(Syntax::for_loop))
    return loop_over(query_of(node.parts.front()),
                     [&](const Expression& /*member*/) { return loop_body(node.parts.back()); });
  if (node.is(Syntax::while_loop)) {
    Expression condition = value_as(node.parts.front(), types::boolean);
    return {Statement::Kind::loop, list_of(std::move(condition)), list_of(loop_body(node.parts.back()))};
  }
  if (!node.is(Syntax::repeat_loop)) return plain(node);
  Expression count = value_as(node.parts.front(), types::integer);
  return count_up(make().temporary(types::integer), make().whole(0), Operator::less, std::move(count),
                  loop_body(node.parts.back()));
}

Statement Checker::variable(const Node& node) {
  const Token& type_name = node.parts[0].token;
  const Node& given = node.parts[1];
  const Type* type = nullptr;
  Expression first;
  // The variable is declared even after a mistake, so that its uses are not reported too.
  const bool is_checked = Diagnostics::attempt([&] {
    if (type_name.text != "let") {
      const std::vector<const Word*> words = words_named(Spelling::model, type_name.text, space_);
      if (!words.empty() && space_.type_named(type_name.text) == nullptr && !given &&
          file_.find(type_name.text) == nullptr)
        diagnostics_.refuse(type_name.where, "arguments go in brackets",
                            fmt::format("Write {}({}).", type_name.text, node.token.text));
      type = file_.with_lengths(local_type(type_name), std::span(node.parts).subspan(2), rules_.types);
      if (!given && leaf_types(type).front()->is_plane())
        diagnostics_.refuse(node.token.where, fmt::format("{} needs a first value", node.token.text));
      first = given ? value_as(given, type) : make().literal(type);
      return;
    }
    if (node.parts.size() > 2)
      diagnostics_.refuse(node.parts[2].start(), "an array needs its type in place of `let`",
                          "Write, for example: float seen[4]");
    first = value(given);
    if (first.type == types::nothing) diagnostics_.refuse(given.start(), "this gives no value");
    if (first.type == nobody_)
      diagnostics_.refuse(given.start(), "nobody could be of any breed",
                          fmt::format("Write BREED {} = nobody.", node.token.text));
    type = first.type;
  });
  if (!is_checked && !given) throw Abandoned{};
  const Variable& declared = declare(node.token, type != nullptr ? type : types::nothing);
  if (!is_checked) throw Abandoned{};
  if (type_name.text == "let" && type == types::integer) inferred_ints_.insert(&declared);
  return statement_of(make().at(node.token.where).assign(make().variable(declared), std::move(first)));
}

Statement Checker::branch(const Node& node) {
  Statement all{Statement::Kind::branch};
  const bool had_moved = frame_->has_requested_move;
  bool has_moved = had_moved;
  for (std::size_t i = 0; i < node.parts.size(); i += 2) {
    frame_->has_requested_move = had_moved;
    const bool is_else = i + 1 == node.parts.size();
    Expression condition;
    std::optional<bool> known = true;
    // The blocks are checked even if a condition has a mistake.
    if (!is_else && !Diagnostics::attempt([&] { known = decided(node.parts[i], condition); })) {
      ++abandoned_statements_;
      known.reset();
    }
    if (known == false) continue;
    if (!known) all.values.push_back(std::move(condition));
    all.body.push_back(block(node.parts[is_else ? i : i + 1]));
    has_moved = has_moved || (frame_->has_requested_move && !always_leaves(all.body.back()));
    if (known) break;
  }
  frame_->has_requested_move = has_moved;
  return all.values.empty() ? block_of(std::move(all.body)) : std::move(all);
}

Statement Checker::loop_body(const Node& node) {
  ++frame_->loops;
  Statement body = block(node);
  --frame_->loops;
  return body;
}

Statement Checker::leave_with(const Node& node) {
  const Type* wanted = frame_->wanted;
  if (wanted == types::nothing)
    diagnostics_.refuse(node.start(), fmt::format("{} cannot return a value", frame_->function.name));
  Expression given = wanted != nullptr ? value_as(node, wanted) : expression(node);
  // A function may choose a field or a layer, for its caller to read or to deposit in.
  if (!is_plane(given) || (given.is_literal() && frame_->owner != whole_world && node.is(Syntax::name)))
    given = settled(std::move(given));
  if (given.type == types::nothing)
    return block_of(list_of(statement_of(std::move(given)), Statement{Statement::Kind::leave}));
  given.where = node.start();
  return {Statement::Kind::leave, list_of(std::move(given))};
}

Statement Checker::jump(const Node& node) {
  const Token& word = node.token;
  if (word.text == "return" && !node.parts.empty()) return leave_with(node.parts.front());
  if (word.text == "return") {
    frame_->bare_return = word.where;
    return {Statement::Kind::leave};
  }
  if (frame_->loops == 0)
    diagnostics_.refuse(word.where, fmt::format("{} stands outside any loop", word.text),
                        "To end a rule early, write return.");
  return {word.text == "break" ? Statement::Kind::break_loop : Statement::Kind::continue_loop};
}

Statement Checker::plain(const Node& node) {
  Expression done = expression(node);
  // A move with one_per_patch is a sequence.
  const bool acts =
      done.type == types::nothing || done.function != nullptr ||
      (done.kind == Expression::Kind::sequence && frame_->has_requested_move) ||
      (done.word != nullptr && std::ranges::any_of(done.word->parameters, &WordParameter::is_changed));
  if (!acts)
    diagnostics_.refuse(node.start(), "the value of this is not used",
                        node.is(Syntax::comparison) && node.token.text == "==" ? "To assign, write =." : "");
  return statement_of(std::move(done));
}

}  // namespace myxo::agents
