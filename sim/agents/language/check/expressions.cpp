// The expressions of a .model file.

#include "base/text.hpp"
#include "sim/agents/language/check/checker.hpp"

namespace myxo::agents {

Checker::Deeper::Deeper(Checker& checker, const Node& node) : depth_(checker.depth_) {
  constexpr int deepest = 350;
  if (depth_ == deepest)
    checker.diagnostics_.refuse(node.token.where,
                                "this code, with the functions that it calls, is nested too deeply");
  ++depth_;
}

Expression Checker::expression(const Node& node, const Type* hint) {
  return required(maybe(node, hint));
}

Checker::Maybe Checker::maybe(const Node& node, const Type* hint) {
  const Deeper deeper(*this, node);
  make().at(node.token.where);
  if (node.is(Syntax::name) || node.is(Syntax::member) || node.is(Syntax::call))
    return named(use_of(node), hint);
  return {.value = unnamed(node, hint)};
}

Expression Checker::unnamed(const Node& node, const Type* hint) {
  if (node.is(Syntax::number) || node.is(Syntax::colour)) return literal(node);
  if (node.is(Syntax::list)) return list(node, hint);
  if (node.is(Syntax::unary)) return unary(node);
  if (node.is(Syntax::comparison)) return comparison(node);
  if (node.is(Syntax::conditional)) return conditional(node, hint);
  if (node.is(Syntax::index)) return index(node);
  if (node.is(Syntax::text))
    diagnostics_.refuse(
        node.token.where, "a text can only be given to print or assert",
        "For a variable that is one of several things, use a choice: choice mood in {calm, angry}");
  if (!node.is(Syntax::binary))
    diagnostics_.refuse(node.start(), "this is a set, and not one value",
                        "Give it to count, sum, mean or one_of, or loop over it with `for`.");
  if (node.token.text == "and" || node.token.text == "or") return logical(node, hint);
  Expression left = value(node.parts.front());
  return arithmetic(node.token, node.token.text, std::move(left), value(node.parts.back()));
}

Expression Checker::required(Maybe given) {
  if (given.has) given.before.push_back(make().inner("require_value", std::move(*given.has)));
  return make().after(std::move(given.before), std::move(given.value));
}

Expression Checker::literal(const Node& node) {
  if (node.is(Syntax::colour)) {
    const glm::vec3 light = file_.colour(node.token).linear();
    return make().compound(types::colour,
                           list_of(make().literal(types::real, light.x), make().literal(types::real, light.y),
                                   make().literal(types::real, light.z)));
  }
  const Value number = file_.number(node.token);
  if (const auto* whole = std::get_if<std::int64_t>(&number)) {
    if (*whole > INT32_MAX)
      diagnostics_.refuse(node.token.where, fmt::format("{} is too large for an int", node.token.text),
                          "For a float, add a decimal point.");
    return make().whole(*whole);
  }
  // By way of a double, a few floats would be rounded twice.
  return make().literal(types::real, parse_number<float>(node.token.text).value_or(0));
}

Expression Checker::list(const Node& node, const Type* hint) {
  const Type* wanted = hint != nullptr && hint->kind == Type::Kind::array ? hint->element : nullptr;
  std::vector<Expression> items;
  const Type* type = wanted;
  for (const Node& part : node.parts) {
    Expression& item = items.emplace_back(expression(part, type));
    if (!is_plane(item))
      item = wanted != nullptr ? as(std::move(item), wanted, part.start()) : settled(std::move(item));
    if (wanted == nullptr)
      type = type == nullptr || type == item.type ? item.type : common_type(type, item.type);
    if (type == nullptr || type == types::nothing)
      diagnostics_.refuse(part.start(), "the items of a list must be values of one type");
  }
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = as(std::move(items[i]), type, node.parts[i].start());
  const Type* array = rules_.types.array_of(type, static_cast<int>(items.size()));
  if (array->words > most_words_in_a_variable)
    diagnostics_.refuse(node.token.where, "a list may hold up to 1,024 numbers");
  return make().at(node.token.where).compound(array, std::move(items));
}

Expression Checker::index(const Node& node) {
  Expression whole = expression(node.parts.front());
  const Node& given = node.parts.back();
  if (is_plane(whole)) {
    Expression place = value(given);
    if (place.type->is_agent()) place = patch_of(somebody(std::move(place), given.start()));
    if (place.type == space_.vector) place = make().inner("patch_at", std::move(place));
    return cell(std::move(whole), as(std::move(place), space_.patch, given.start()));
  }
  if (whole.type->kind != Type::Kind::array)
    diagnostics_.refuse(node.token.where,
                        fmt::format("this is {}, and only an array, a field or a layer can be indexed",
                                    described(type_when_read(whole))));
  Expression number = value(given);
  if (!number.type->choices.empty()) number = make().convert(std::move(number), types::integer);
  number = as(std::move(number), types::integer, given.start());
  const int length = whole.type->length;
  if (number.is_literal() && (number.number < 0 || number.number >= length))
    diagnostics_.refuse(given.start(), fmt::format("the indices of this array run from 0 to {}", length - 1));
  make().at(node.token.where);
  // Planes that are numbered in order need no array to be looked up in.
  const auto follows = [](const Expression& a, const Expression& b) {
    return a.is_literal() && b.is_literal() && b.number == a.number + 1;
  };
  const std::vector<Expression>& parts = whole.operands;
  if (whole.kind == Expression::Kind::compound && whole.type->element->is_plane() &&
      parts.front().is_literal() && std::ranges::adjacent_find(parts, std::not_fn(follows)) == parts.end()) {
    Expression offset = make().convert(make().checked_index(std::move(number), length), types::integer);
    return make().convert(
        make().operation(Operator::add, make().convert(parts.front(), types::integer), std::move(offset)),
        whole.type->element);
  }
  return make().element(std::move(whole), std::move(number));
}

// Checks a condition. If `has` settles it, this returns how, and the code that cannot run must be left
// unchecked.
std::optional<bool> Checker::decided(const Node& node, Expression& condition) {
  const int before = has_count_;
  condition = value_as(node, types::boolean);
  return has_count_ > before && condition.is_literal() ? std::optional(condition.number != 0) : std::nullopt;
}

Expression Checker::conditional(const Node& node, const Type* hint) {
  Expression condition;
  if (const std::optional<bool> known = decided(node.parts[0], condition))
    return expression(node.parts[*known ? 1 : 2], hint);
  Expression first = expression(node.parts[1], hint);
  Expression second = expression(node.parts[2], hint != nullptr ? hint : type_when_read(first));
  const bool keeps_planes = is_plane(first) && is_plane(second) && first.type == second.type;
  const Type* type = keeps_planes ? first.type : common_type(type_when_read(first), type_when_read(second));
  if (type == nullptr)
    diagnostics_.refuse(node.parts[2].start(),
                        fmt::format("this is {}, but what follows `then` is {}",
                                    described(type_when_read(second)), described(type_when_read(first))));
  first = as(std::move(first), type, node.parts[1].start());
  second = as(std::move(second), type, node.parts[2].start());
  return make().at(node.token.where).conditional(std::move(condition), std::move(first), std::move(second));
}

// After something that may have no value, `or` gives the value to take in its place.
Expression Checker::logical(const Node& node, const Type* hint) {
  const bool is_or = node.token.text == "or";
  const int asked = has_count_;
  Maybe first = maybe(node.parts.front(), hint);
  if (is_or && first.has && first.value.type != types::boolean) {
    Expression second = value(node.parts.back(), first.value.type);
    const Type* type = common_type(first.value.type, second.type);
    second = as(std::move(second), type != nullptr ? type : first.value.type, node.parts.back().start());
    Expression own = as(std::move(first.value), second.type, node.token.where);
    return make().after(std::move(first.before),
                        make().conditional(std::move(*first.has), std::move(own), std::move(second)));
  }
  Expression left = settled(required(std::move(first)));
  if (is_or && left.type->is_agent()) {
    std::vector<Expression> before;
    left = make().kept(std::move(left), before);
    Expression is_there =
        make().operation(Operator::unequal, make().inner("stored_id", left), make().whole(0));
    return make().after(std::move(before), make().conditional(std::move(is_there), left,
                                                              value_as(node.parts.back(), left.type)));
  }
  if (is_or && left.type != types::boolean && !left.is_literal()) {
    diagnostics_.refuse(node.token.where,
                        fmt::format("`or` joins conditions, and before it stands {}", described(left.type)),
                        "It gives a value for none only straight after mean, min, one_of and their like.");
  }
  left = as(std::move(left), types::boolean, node.parts.front().start());
  if (has_count_ > asked && left.is_literal() && (left.number != 0) == is_or) return left;
  Expression right = value_as(node.parts.back(), types::boolean);
  return make()
      .at(node.token.where)
      .operation(is_or ? Operator::either : Operator::both, std::move(left), std::move(right));
}

}  // namespace myxo::agents
