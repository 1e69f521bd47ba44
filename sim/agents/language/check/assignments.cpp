// What an assignment in a .model file does, which depends on whose value it changes.

#include "sim/agents/language/check/checker.hpp"

namespace myxo::agents {
namespace {

// The agent that a place is a variable of, or null.
const Expression* agent_of(const Expression& place) {
  if (place.kind != Expression::Kind::member && place.kind != Expression::Kind::element) return nullptr;
  const Expression& whole = place.operands.front();
  return whole.type->is_agent() ? &whole : agent_of(whole);
}

bool adds(const Token& sign) {
  return sign.text == "+=" || sign.text == "-=";
}

}  // namespace

Expression Checker::assignment(const Node& node) {
  const Node& written = node.parts.front();
  Expression target = expression(written);
  if (target.word != nullptr && !target.word->is_inner &&
      is_one_of(target.word->name, {"heading", "pitch", "position"}) && is_own(target.operands.front()) &&
      frame_->owner >= 0)
    return assign_to_word(node, std::move(target));
  if (is_cell(target) || (is_plane(target) && target.variable == nullptr))
    return assign_to_cell(node, std::move(target));
  const Expression* root = target.root();
  const Expression* agent = agent_of(target);
  if (agent != nullptr && !is_own(*agent)) return assign_to_other(node, target, *agent);
  const Stored* place = stored(target);
  if (place != nullptr && place->parameter < 0) return assign_to_global(node, target);
  if (root == nullptr || root->variable == nullptr || place != nullptr || is_own(target) ||
      root->variable->is_constant) {
    const Node* base = &written;
    while (base->is(Syntax::index) || base->is(Syntax::member)) base = &base->parts.front();
    const Declaration* named = file_.find(base->token.text);
    const bool is_fixed =
        named != nullptr && (named->kind == Declares::param || named->kind == Declares::constant);
    diagnostics_.refuse(
        written.start(),
        is_fixed ? fmt::format("rules cannot change the {} {}", named->keyword.text, base->token.text)
                 : "this cannot be changed",
        is_fixed                    ? "For a value that rules change, declare a global."
        : base->is_name("position") ? "Write move_to(vector(x, y))."
                                    : "");
  }
  return assign_to_variable(node, std::move(target));
}

// What `place = place OP value` comes to. `old` is read after the value has been worked out.
Expression Checker::updated(const Node& node, const Type* type, const std::function<Expression()>& old,
                            std::vector<Expression>& before, const Variable* local) {
  const Token& sign = node.token;
  const Node& given = node.parts.back();
  Expression result = sign.text == "=" ? expression(given, type) : value(given);
  if (sign.text != "=") {
    if (result.has_effects) result = make().kept(std::move(result), before);
    result = arithmetic(sign, std::string_view(sign.text).substr(0, 1), old(), std::move(result));
  }
  if (inferred_ints_.contains(local) && type_when_read(result) == types::real) {
    diagnostics_.refuse(
        given.start(),
        fmt::format("this is a float, and {} is an int, as it began as a whole number", local->name),
        fmt::format("Declare it with `float {}` in place of `let`.", local->name));
  }
  return as(std::move(result), type, given.start());
}

// `heading = angle` and `position = place` turn and move the agent.
Expression Checker::assign_to_word(const Node& node, Expression target) {
  const bool turns = target.word->name != "position";
  const Token& written = node.parts.front().token;
  if (turns && space_.is_3d)
    diagnostics_.refuse(written.where,
                        fmt::format("in three dimensions, the {} can be read but not set", target.word->name),
                        "Use orient, turn, tilt, roll, face or turn_towards.");
  const Token name{turns ? (adds(node.token) ? "turn" : "face") : (adds(node.token) ? "move" : "move_to"),
                   written.where};
  std::vector<Expression> before;
  Expression given = adds(node.token) ? amount(node, target.type)
                                      : updated(node, target.type, [&] { return target; }, before);
  const Use use{node, name, std::span(node.parts).last(1), true};
  return make().after(
      std::move(before),
      chosen_word(use, *words_named(Spelling::model, name.text, space_).front(), list_of(std::move(given))));
}

Expression Checker::amount(const Node& node, const Type* type) {
  Expression given = value_as(node.parts.back(), type);
  make().at(node.token.where);
  if (type == space_.patch) diagnostics_.refuse(node.token.where, "nothing can be added to a patch");
  return arithmetic(node.token, "*", std::move(given), make().whole(node.token.text == "+=" ? 1 : -1));
}

Expression Checker::assign_to_cell(const Node& node, Expression target) {
  const Token& sign = node.token;
  const Location where = node.parts.front().start();
  const Type* type = type_when_read(target);
  const bool is_field = type == types::real;
  const bool is_own_patch = !is_cell(target) && frame_->owner == patches;
  if (!is_cell(target) && frame_->has_requested_move) warn_of_pending_move(where);
  std::vector<Expression> before;
  const bool names_patch = is_cell(target);
  Expression plane = make().kept(names_patch ? target.operands.front() : target, before);
  Expression patch = names_patch ? make().kept(std::move(target.operands.back()), before)
                                 : patch_of(own_subject(node.parts.front().token));
  if (!is_own_patch && sign.text != "=") {
    if (is_field || !adds(sign)) {
      diagnostics_.refuse(sign.where,
                          fmt::format("only a patch's own rule can use {} on {}", sign.text,
                                      is_field ? "a field" : "a layer"),
                          adds(sign)
                              ? "Add to it with deposit(FIELD, AMOUNT), which many agents can do at once."
                              : "Set it with =.");
    }
    Expression change = amount(node, type);
    return make().after(std::move(before), make().at(where).inner("add_to_layer", std::move(plane),
                                                                  std::move(patch), std::move(change)));
  }
  if (const Node& sum = node.parts.back();
      !is_own_patch && frame_->owner != whole_world && sum.is(Syntax::binary) &&
      is_one_of(sum.token.text, {"+", "-"}) &&
      sum.parts.front().token.text == node.parts.front().token.text &&
      (frame_->owner == patches || !declared_.breeds[frame_->owner].one_per_patch)) {
    diagnostics_.warn(
        where,
        fmt::format(
            "if several set one patch, only the greatest value counts. For their changes to add up, use {}.",
            is_field ? "deposit" : "+= or -="));
  }
  Expression given = updated(node, type, [&] { return read_cell(plane, patch, true); }, before);
  if (!is_field) given = make().convert(std::move(given), types::integer);
  make().at(where);
  if (!is_own_patch)
    return make().after(std::move(before),
                        make().inner(is_field ? "assign_field" : "assign_layer", std::move(plane),
                                     std::move(patch), std::move(given)));
  note_change({node, node.parts.front().token});
  return make().after(std::move(before), make().inner(is_field ? "set_own_field" : "set_own_layer",
                                                      std::move(plane), std::move(given)));
}

// Many agents may set one flag in a phase, so each casts a vote of 1 or -1.
Expression Checker::vote(Expression flag) {
  return make().conditional(std::move(flag), make().whole(1), make().whole(-1));
}

Expression Checker::assign_to_global(const Node& node, const Expression& target) {
  const Stored place = *stored(target);
  std::vector<Expression> before;
  const Expression first = make().kept(word_offset(target), before);
  const auto old = [&] {
    int word = 0;
    return load(place, target.type, first, word);
  };
  Expression given = adds(node.token) ? amount(node, target.type) : updated(node, target.type, old, before);
  make().at(node.parts.front().start());
  int word = place.first;
  for (Expression& leaf : leaves(std::move(given), before)) {
    Expression number = make().operation(Operator::add, first, make().whole(word++));
    const Type* type = leaf.type;
    if (type == types::boolean) leaf = vote(std::move(leaf));
    if (type != types::real) leaf = make().convert(std::move(leaf), types::integer);
    if (type->kind == Type::Kind::agent_id)
      leaf = make().operation(Operator::subtract, std::move(leaf), make().whole(1));
    const char* change = type == types::boolean ? "increase_bool_global"
                         : adds(node.token)
                             ? (type == types::real ? "increase_float_global" : "increase_global")
                             : (type == types::real ? "set_float_global" : "set_global");
    before.push_back(make().inner_about(place.first, change, std::move(number), std::move(leaf)));
  }
  return make().after(std::move(before), make().literal(types::nothing));
}

Expression Checker::assign_to_other(const Node& node, const Expression& target, const Expression& agent) {
  const bool sets_flag = node.token.text == "=" && target.type == types::boolean;
  if (!adds(node.token) && !sets_flag) {
    diagnostics_.refuse(node.token.where,
                        "an agent cannot set another's variable, as many might do so at once",
                        "It can use += or -=, and set what is true or false. For anything else, let the "
                        "other agent look and change itself.");
  }
  std::vector<Expression> before;
  const Expression other = make().kept(agent, before);
  const Expression first = make().kept(word_offset(target), before);
  Expression given =
      sets_flag ? vote(value_as(node.parts.back(), types::boolean)) : amount(node, target.type);
  make().at(node.parts.front().start());
  int word = 0;
  for (Expression& leaf : leaves(std::move(given), before)) {
    const char* give = leaf.type == types::real ? "give_float" : "give";
    before.push_back(make().inner_about(other.type->breed, give, other,
                                        make().operation(Operator::add, first, make().whole(word++)),
                                        std::move(leaf)));
  }
  return make().after(std::move(before), make().literal(types::nothing));
}

Expression Checker::assign_to_variable(const Node& node, Expression target) {
  const Token& name = node.parts.front().token;
  if (is_own(*target.root())) note_change({node, name});
  const Type* type = target.type;
  std::vector<Expression> before;
  if (node.token.text != "=") target = make().kept_place(std::move(target), before);
  Expression given = updated(node, type, [&] { return read(target); }, before, target.variable);
  return make().after(std::move(before),
                      make().at(node.token.where).assign(std::move(target), std::move(given)));
}

}  // namespace myxo::agents
