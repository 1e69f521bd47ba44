// Reading what an expression names, and converting it.

#include "base/text.hpp"
#include "sim/agents/language/check/checker.hpp"

namespace myxo::agents {

std::string Checker::described(const Type* type) {
  if (type == types::nothing || type->name == "nobody") return type->name;
  if (type == types::boolean) return "true or false";
  if (!type->choices.empty()) return "a choice of " + type->name;
  return (type->name.find_first_of("aeiou") == 0 ? "an " : "a ") + type->name;
}

const Checker::Stored* Checker::stored(const Expression& unread) const {
  const Expression* root = unread.root();
  const auto found = root != nullptr ? stored_.find(root->variable) : stored_.end();
  return found != stored_.end() ? &found->second : nullptr;
}

const Type* Checker::type_when_read(const Expression& unread) const {
  const Type* type = unread.type;
  if (type->is_plane()) return type == types::field ? types::real : type->element;
  return type->kind == Type::Kind::agent_id && type != nobody_ ? rules_.agents[type->breed] : type;
}

Expression Checker::cell(Expression plane, Expression patch) {
  const Type* type = plane.type;
  return make().compound(type, list_of(std::move(plane), std::move(patch)));
}

Expression Checker::read_cell(Expression plane, Expression patch, bool is_own_patch) {
  const Type* type = type_when_read(plane);
  if (type != types::real)
    return make().convert(
        make().inner(is_own_patch ? "read_own_layer" : "read_layer", std::move(plane), std::move(patch)),
        type);
  // `ahead` and the reading would each bring the patch across the edges.
  if (patch.word != nullptr && patch.word->name == "ahead" && patch.operands.size() < 4) {
    std::vector<Expression>& given = patch.operands;
    return make().inner("read_field_ahead", std::move(plane), std::move(given[0]), std::move(given[1]),
                        given.size() > 2 ? std::move(given[2]) : make().literal(types::real));
  }
  return make().inner(is_own_patch ? "read_own_field" : "read_field", std::move(plane), std::move(patch));
}

// The number of the first word of a place, within its variable or within its agent's state.
Expression Checker::word_offset(const Expression& place) {
  if (place.kind != Expression::Kind::member && place.kind != Expression::Kind::element)
    return make().whole(0);
  const Expression& whole = place.operands.front();
  if (place.kind == Expression::Kind::element) {
    Expression skipped =
        make().operation(Operator::multiply, make().convert(place.operands.back(), types::integer),
                         make().whole(static_cast<std::int64_t>(place.type->words)));
    return make().operation(Operator::add, word_offset(whole), std::move(skipped));
  }
  std::int64_t skipped = 0;
  for (int i = whole.type->is_agent() ? first_variable_member : 0; i < place.subject; ++i)
    skipped += static_cast<std::int64_t>(whole.type->part(i)->words);
  return make().operation(Operator::add, whole.type->is_agent() ? make().whole(0) : word_offset(whole),
                          make().whole(skipped));
}

Expression Checker::load(const Stored& from, const Type* type, const Expression& first, int& word) {
  if (type->is_compound()) {
    std::vector<Expression> parts(type->part_count());
    for (int i = 0; i < type->part_count(); ++i) parts[i] = load(from, type->part(i), first, word);
    return make().compound(type, std::move(parts));
  }
  Expression place = make().operation(Operator::add, first, make().whole(from.first + word++));
  if (from.parameter >= 0) return make().inner_about(from.parameter, "read_param_table", std::move(place));
  Expression bits = make().inner_about(from.first, "read_global", std::move(place));
  if (type->kind == Type::Kind::agent_id)
    bits = make().operation(Operator::add, std::move(bits), make().whole(1));
  return type == types::real ? make().inner("float_from", std::move(bits))
                             : make().convert(std::move(bits), type);
}

// Reads all but an agent that is held as an id.
Expression Checker::read(Expression unread) {
  const Location where = unread.where;
  make().at(where);
  if (is_cell(unread))
    return read_cell(std::move(unread.operands.front()), std::move(unread.operands.back()), false);
  if (is_plane(unread)) {
    if (frame_->has_requested_move) warn_of_pending_move(where);
    return read_cell(std::move(unread), patch_of(own_subject({diagnostics_.text_at(where), where})),
                     frame_->owner == patches);
  }
  const Stored* from = stored(unread);
  if (from == nullptr) return unread;
  if (unread.type->words > most_words_in_a_variable)
    diagnostics_.refuse(where, "this array is too large to be copied", "Read its elements one by one.");
  std::vector<Expression> before;
  const Expression first = make().kept(word_offset(unread), before);
  int word = 0;
  Expression loaded = load(*from, unread.type, first, word);
  return make().after(std::move(before), std::move(loaded));
}

Expression Checker::settled(Expression unread) {
  Expression given = read(std::move(unread));
  if (given.type->kind != Type::Kind::agent_id || given.type == nobody_) return given;
  const int breed = given.type->breed;
  Expression agent = make().temporary(rules_.agents[breed]);
  return make().after(list_of(make().inner_about(breed, "agent_with_id",
                                                 make().convert(std::move(given), types::integer), agent)),
                      agent);
}

// The agent of a loop, and the one that runs the rule, are sure to be there.
Expression Checker::somebody(Expression agent, const Location& where) {
  if (is_own(agent) || (agent.variable != nullptr && agent.variable->is_somebody)) return agent;
  std::vector<Expression> before;
  agent = make().at(where).kept(std::move(agent), before);
  before.push_back(make().inner("require_somebody", agent));
  return make().after(std::move(before), std::move(agent));
}

bool Checker::converts(const Type* from, const Type* to) const {
  if (from == to || (from == types::integer && to == types::real) ||
      (from == space_.patch && to == space_.vector))
    return true;
  return to->breed >= 0 && (from == nobody_ || from->breed == to->breed);
}

const Type* Checker::common_type(const Type* first, const Type* second) const {
  const auto when_read = [&](const Type* type) { return type_when_read({.type = type}); };
  first = when_read(first);
  second = when_read(second);
  return converts(first, second) ? second : converts(second, first) ? first : nullptr;
}

Expression Checker::as(Expression unread, const Type* type, const Location& where) {
  if (type->is_plane() && is_plane(unread) && unread.type == type) return unread;
  const Type* given_type = type->is_plane() && is_plane(unread) ? unread.type : type_when_read(unread);
  if (!converts(given_type, type)) {
    const auto is = [&](const Type* from, const Type* to) { return given_type == from && type == to; };
    const char* advice =
        is(types::real, types::integer) ? "Say how to drop the fraction, with round, floor, ceil or int."
        : given_type == types::boolean && type->is_number() ? "int(CONDITION) is 1 or 0."
        : given_type->is_number() && type == types::boolean ? "Compare it with something, as in > 0."
        : given_type->is_agent() && type == types::boolean  ? "To ask if there is one, write != nobody."
        : given_type->is_agent() && (type == space_.patch || type == space_.vector)
            ? "Its patch is NAME.here, and its position NAME.position."
        : type->kind == Type::Kind::array && given_type->kind != Type::Kind::array
            ? "Set its elements in a loop, as in: for i in 0..<NAME.length { }"
        : is(space_.vector, space_.patch) ? "The patch that a position lies in is patch(POSITION)."
                                          : "";
    diagnostics_.refuse(
        where,
        given_type == types::nothing
            ? fmt::format("this gives no value, and {} is needed", described(type))
            : fmt::format("this is {}, and {} is needed", described(given_type), described(type)),
        type->choices.empty() ? advice : fmt::format("Choose from: {}.", join(type->choices, ", ")));
  }
  if (given_type == nobody_)
    return make().after(unread.has_effects ? list_of(std::move(unread)) : std::vector<Expression>(),
                        make().literal(type));
  Expression given =
      type->kind == Type::Kind::agent_id ? read(std::move(unread)) : settled(std::move(unread));
  if (given.type == type) return given;
  if (type->kind == Type::Kind::agent_id)
    return make().convert(make().inner("stored_id", std::move(given)), type);
  return type == space_.vector ? make().inner("middle", std::move(given))
                               : make().convert(std::move(given), type);
}

std::vector<Expression> Checker::leaves(Expression whole, std::vector<Expression>& before) {
  std::vector<Expression> all = list_of(make().kept(std::move(whole), before));
  while (std::ranges::any_of(all, [](const Expression& it) { return it.type->is_compound(); })) {
    std::vector<Expression> parts;
    for (Expression& each : all) {
      for (int i = 0; i < each.type->part_count(); ++i) parts.push_back(make().part(each, i));
      if (!each.type->is_compound()) parts.push_back(std::move(each));
    }
    all = std::move(parts);
  }
  return all;
}

}  // namespace myxo::agents
