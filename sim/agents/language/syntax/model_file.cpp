#include "sim/agents/language/syntax/model_file.hpp"

#include <cmath>
#include <ranges>
#include <set>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

std::string prefix_of(const Token& owner) {
  return (owner.text.empty() ? "world" : owner.text == "patches" ? "patch" : owner.text) + "_";
}

// What may be declared only once in a file. It is empty for what may be repeated.
std::string key_of(const Declaration& it) {
  if (it.kind == Declares::rule) return "rule " + entry_name(it);
  if (it.kind == Declares::measure || it.kind == Declares::curve) return it.keyword.text + " " + it.name.text;
  if (it.kind == Declares::use || it.kind == Declares::group) return {};
  if (it.name.text.empty() || it.kind == Declares::world) return "the " + it.keyword.text;
  return it.owner.text.empty() ? it.name.text : it.owner.text + "." + it.name.text;
}

double as_double(const Value& value) {
  const auto* whole = std::get_if<std::int64_t>(&value);
  return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
}

std::optional<Value> combined(const std::string& sign, const Value& left, const Value& right) {
  if (std::holds_alternative<bool>(left) || std::holds_alternative<bool>(right) ||
      !is_one_of(sign, {"+", "-", "*", "/"}))
    return std::nullopt;
  const double a = as_double(left);
  const double b = as_double(right);
  const double result = sign == "+" ? a + b : sign == "-" ? a - b : sign == "*" ? a * b : a / b;
  if (!std::isfinite(result)) return std::nullopt;
  const bool is_whole = sign != "/" && left.index() == right.index() &&
                        std::holds_alternative<std::int64_t>(left) && std::abs(result) < 0x1p53;
  return is_whole ? Value(static_cast<std::int64_t>(result)) : Value(result);
}

}  // namespace

std::string entry_name(const Declaration& rule) {
  return (rule.keyword.text == "button" ? "button_" : prefix_of(rule.owner)) +
         (rule.name.text.empty() ? rule.keyword : rule.name).text;
}

std::vector<std::string> leaf_names(const std::string& name, const Type* type) {
  if (!type->is_compound()) return {name};
  std::vector<std::string> names;
  for (int i = 0; i < type->part_count(); ++i)
    std::ranges::move(
        leaf_names(name + "_" + (type->members.empty() ? std::to_string(i) : type->members[i].name),
                   type->part(i)),
        std::back_inserter(names));
  return names;
}

std::vector<const Type*> leaf_types(const Type* type) {
  if (!type->is_compound()) return {type};
  std::vector<const Type*> leaves;
  for (int i = 0; i < type->part_count(); ++i)
    std::ranges::move(leaf_types(type->part(i)), std::back_inserter(leaves));
  return leaves;
}

ModelFile::ModelFile(Diagnostics& diagnostics, const Space& space)
    : diagnostics_(diagnostics), space_(space) {
  for (int file = static_cast<int>(diagnostics.files().size()) - 1; file >= 0; --file) {
    for (Declaration& declaration : parse_model(diagnostics, file)) add(std::move(declaration));
  }
  for (const Declaration& it : all_) {
    if (!it.owner.text.empty() && it.owner.text != "patches" && !find_breed(it.owner.text)) {
      std::vector<std::string> known = breeds_;
      known.insert(known.end(), {"patches", "setup", "step"});
      diagnostics.report(it.owner.where, fmt::format("there is no breed '{}'", it.owner.text),
                         nearest_name(it.owner.text, known)
                             ? suggest(it.owner.text, known)
                             : fmt::format("To declare it, write: breed {} (count = 100) {{", it.owner.text));
    }
    if (const Declaration* other =
            it.kind == Declares::variable || (it.kind == Declares::function && !it.owner.text.empty())
                ? find(it.name.text)
                : nullptr)
      diagnostics.report(it.name.where, fmt::format("the name '{}' is already in use, on line {}",
                                                    it.name.text, other->name.where.line));
  }
}

void ModelFile::add(Declaration declaration) {
  const std::string key = key_of(declaration);
  const Location& where = (declaration.name.text.empty() ? declaration.keyword : declaration.name).where;
  const auto [known, is_new] = by_key_.emplace(key, all_.size());
  if (!is_new && !key.empty()) {
    Declaration& earlier = all_[known->second];
    const bool is_replaced = declaration.kind >= Declares::function || declaration.kind == Declares::constant;
    const bool is_fixed = declaration.kind == Declares::variable || declaration.kind == Declares::global;
    if (earlier.keyword.where.file == where.file || earlier.kind != declaration.kind || is_fixed) {
      const std::string what = declaration.name.text.empty() || declaration.kind == Declares::world
                                   ? "this " + declaration.keyword.text
                                   : "'" + declaration.name.text + "'";
      return diagnostics_.report(
          where, fmt::format("{} is already declared, on line {}", what, earlier.keyword.where.line),
          key.starts_with("rule") && is_one_of(declaration.keyword.text, {"step", "setup"})
              ? "Give each a name of its own, as in: step eat { }"
              : "");
    }
    if (is_replaced) {
      earlier = std::move(declaration);
      return;
    }
  }
  if (declaration.kind == Declares::breed && is_new) breeds_.push_back(declaration.name.text);
  if (!declaration.choices.empty() && declaration.kind != Declares::main)
    with_choices_[declaration.name.text] = all_.size();
  all_.push_back(std::move(declaration));
}

const Declaration* ModelFile::find(const std::string& name) const {
  const auto found = by_key_.find(name);
  return found != by_key_.end() ? &all_[found->second] : nullptr;
}

std::optional<int> ModelFile::find_breed(std::string_view name) const {
  const auto found = std::ranges::find(breeds_, name);
  return found != breeds_.end() ? std::optional(static_cast<int>(found - breeds_.begin())) : std::nullopt;
}

Value ModelFile::number(const Token& token) const {
  const std::string& text = token.text;
  if (text.starts_with("0x")) {
    std::uint32_t bits = 0;
    const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
    if (error == std::errc{} && end == text.data() + text.size())
      return std::int64_t{static_cast<std::int32_t>(bits)};
  } else if (const auto whole = parse_number<std::int64_t>(text)) {
    return *whole;
  } else if (const auto real = parse_number<double>(text); real && std::abs(*real) <= FLT_MAX) {
    return *real;
  }
  const std::size_t letters = text.find_first_not_of("0123456789.e+-");
  diagnostics_.refuse(
      token.where,
      fmt::format("{} is not a number{}", text, letters == std::string::npos ? " that a float can hold" : ""),
      letters != std::string::npos && !text.starts_with("0x")
          ? fmt::format("To multiply, write {} * {}.", text.substr(0, letters), text.substr(letters))
          : "");
}

Colour ModelFile::colour(const Token& token) const {
  if (const std::optional<Colour> parsed = Colour::parse(token.text)) return *parsed;
  diagnostics_.refuse(token.where, fmt::format("{} is not a colour", token.text),
                      "A colour has six hexadecimal digits, as in #ff8800. A comment begins with //.");
}

std::optional<Value> ModelFile::constant(const Node& node) const {
  // Constants may be defined by one another, and even by themselves.
  int budget = 500;
  return constant(node, budget);
}

std::optional<Value> ModelFile::constant(const Node& node, int& budget) const {
  if (--budget < 0) return std::nullopt;
  if (node.is(Syntax::number)) return number(node.token);
  if (node.is_name("true") || node.is_name("false")) return node.is_name("true");
  if (const Declaration* named = node.is(Syntax::name) ? find(node.token.text) : nullptr)
    return named->kind == Declares::constant ? constant(named->value, budget) : std::nullopt;
  if (!node.is(Syntax::unary) && !node.is(Syntax::binary)) return std::nullopt;
  const std::optional<Value> left =
      node.is(Syntax::unary) ? Value(std::int64_t{0}) : constant(node.parts.front(), budget);
  const std::optional<Value> right = constant(node.parts.back(), budget);
  return left && right ? combined(node.token.text, *left, *right) : std::nullopt;
}

int ModelFile::length(const Node& node) const {
  const std::optional<Value> value = constant(node);
  const auto* whole = value ? std::get_if<std::int64_t>(&*value) : nullptr;
  if (whole == nullptr || *whole < 1 || *whole > Numbers::most_parts)
    diagnostics_.refuse(
        node.start(),
        fmt::format("this must be a constant whole number from 1 to {}", grouped(Numbers::most_parts)),
        "It may be a const, but not a param.");
  return static_cast<int>(*whole);
}

const Type* ModelFile::choice_type(const Declaration& declaration, TypeTable& table) const {
  std::vector<std::string> choices;
  std::set<std::string_view> listed;
  for (const Token& choice : declaration.choices) {
    if (!listed.insert(choice.text).second)
      diagnostics_.refuse(choice.where, fmt::format("'{}' is listed twice", choice.text));
    choices.push_back(choice.text);
  }
  return table.choice(declaration.name.text, std::move(choices));
}

const Type* ModelFile::type_named(const Token& name, TypeTable& table) const {
  if (const std::optional<int> breed = find_breed(name.text)) return table.id_of(*breed, name.text);
  if (const auto chosen = with_choices_.find(name.text); chosen != with_choices_.end())
    return choice_type(all_[chosen->second], table);
  if (const Type* type = space_.type_named(name.text)) return type;
  std::vector<std::string> known{"bool", "int", "float", "vector", "patch", "colour"};
  known.insert(known.end(), breeds_.begin(), breeds_.end());
  diagnostics_.refuse(name.where, fmt::format("there is no type '{}'", name.text),
                      name.text == "choice" ? "A choice needs its list, as in: choice mood in {calm, angry}"
                                            : suggest(name.text, known));
}

const Type* ModelFile::with_lengths(const Type* element, std::span<const Node> lengths,
                                    TypeTable& table) const {
  constexpr std::size_t most_lengths = 8;
  if (lengths.size() > most_lengths)
    diagnostics_.refuse(lengths.front().start(), fmt::format("an array may have {} lengths", most_lengths));
  for (const Node& each : std::views::reverse(lengths)) element = table.array_of(element, length(each));
  if (element->words > most_words_in_a_variable)
    diagnostics_.refuse(lengths.front().start(), "a variable may hold up to 1,024 numbers");
  return element;
}

const Type* ModelFile::stored_type(const Declaration& declaration, TypeTable& table) const {
  const Type* type = declaration.kind == Declares::layer ? types::integer : types::real;
  if (!declaration.choices.empty()) {
    if (!declaration.type.text.empty() && declaration.type.text != "choice")
      diagnostics_.refuse(declaration.type.where, "what has choices needs no type, or else `choice`");
    type = choice_type(declaration, table);
  } else if (!declaration.type.text.empty()) {
    type = type_named(declaration.type, table);
  } else if (const Node& value = declaration.value; value.is(Syntax::colour)) {
    type = types::colour;
  } else if (value.is_name("true") || value.is_name("false")) {
    type = types::boolean;
  } else if (value.is(Syntax::call) && is_one_of(value.token.text, {"vector", "patch", "vec4"})) {
    type = space_.type_named(value.token.text);
  }
  return declaration.kind == Declares::layer || declaration.kind == Declares::param
             ? type
             : with_lengths(type, declaration.lengths, table);
}

std::optional<std::vector<Value>> ModelFile::initial_values(const Type* type, const Node& value) const {
  if (type->is_compound()) {
    const bool is_call = value.is(Syntax::call) && value.parts.front().is_name(type->name);
    const std::span<const Node> parts = std::span(value.parts).subspan(is_call ? 1 : 0);
    // A place may be written without its z, which is then 0.
    const bool lacks_z = is_call && parts.size() == 2 && (type == space_.vector || type == space_.patch);
    if (value && (!(is_call || (value.is(Syntax::list) && type->members.empty())) ||
                  (std::ssize(parts) != type->part_count() && !lacks_z)))
      return std::nullopt;
    std::vector<Value> all;
    for (int i = 0; i < type->part_count(); ++i) {
      const auto more = initial_values(type->part(i), i < std::ssize(parts) ? parts[i] : Node());
      if (!more) return std::nullopt;
      all.insert(all.end(), more->begin(), more->end());
    }
    return all;
  }
  const auto one = [](Value only) { return std::vector{std::move(only)}; };
  if (type->kind == Type::Kind::agent_id)
    return !value || value.is_name("nobody") ? std::optional(one(std::int64_t{-1})) : std::nullopt;
  if (!value)
    return one(type == types::real      ? Value(0.0)
               : type == types::boolean ? Value(false)
                                        : Value(std::int64_t{0}));
  if (type->kind == Type::Kind::choice) {
    const auto found = std::ranges::find(type->choices, value.token.text);
    return value.is(Syntax::name) && found != type->choices.end()
               ? std::optional(one(std::int64_t{found - type->choices.begin()}))
               : std::nullopt;
  }
  const std::optional<Value> given = constant(value);
  if (!given || std::holds_alternative<bool>(*given) != (type == types::boolean) ||
      (type == types::integer && std::holds_alternative<double>(*given)))
    return std::nullopt;
  return one(type == types::real ? as_double(*given) : *given);
}

std::vector<std::string> ModelFile::plane_names(const Declaration& declaration) const {
  if (declaration.lengths.empty()) return {declaration.name.text};
  if (declaration.lengths.size() > 1)
    diagnostics_.refuse(declaration.lengths[1].start(), "an array of fields or layers has one length");
  std::vector<std::string> names(length(declaration.lengths.front()));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = fmt::format("{}_{}", declaration.name.text, i);
  return names;
}

std::vector<std::string> ModelFile::phases() const {
  std::vector<std::string> lines;
  for (const Declaration& it : all_) {
    if (it.kind == Declares::diffuse) lines.emplace_back("diffuse");
    if (it.kind == Declares::rule && it.keyword.text == "step")
      lines.push_back(it.link.text.empty()
                          ? entry_name(it)
                          : fmt::format("{} {} {}", entry_name(it), it.link.text, it.condition.text));
  }
  if (std::ranges::count(lines, "diffuse") == 0) lines.emplace_back("diffuse");
  return lines;
}

}  // namespace myxo::agents
