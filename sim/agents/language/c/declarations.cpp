// The types and the variables of a .cl file.

#include <set>
#include "sim/agents/language/c/parser.hpp"

namespace myxo::agents {

bool CParser::starts_type(std::size_t ahead) const {
  const std::string& word = in_.peek(ahead).text;
  return is_one_of(word, {"const", "void", "bool", "int", "unsigned", "float", "struct", "enum"}) ||
         is(word, Name::Kind::type);
}

CParser::QualifiedType CParser::read_type(bool is_parameter) {
  const bool is_constant = in_.accept("const");
  if (!starts_type() || in_.at("const")) {
    if (!is_name(in_.peek().text)) in_.refuse_unexpected("a type");
    in_.refuse(
        fmt::format("rules have no type '{}'", in_.peek().text),
        "There are bool, int, unsigned, float, Vec, Patch, Colour and the breeds, each with a capital.");
  }
  if (in_.at("World") && !(is_parameter && in_.at("*", 1)))
    in_.refuse("the world can only be passed on, as the parameter World* w");
  QualifiedType read;
  if (in_.at("struct") || in_.at("enum")) {
    read.type = read_struct_or_enum(is_parameter);
  } else if (in_.accept("unsigned")) {
    in_.accept("int");
    read.type = types::unsigned_integer;
  } else if (const std::string& name = in_.take().text; is_c_keyword(name)) {
    read.type = name == "void" ? types::nothing : Space::of(false).type_named(name);
  } else {
    read = find(name)->type;
  }
  read.is_constant = in_.accept("const") || is_constant || read.is_constant;
  return read;
}

const Type* CParser::read_struct_or_enum(bool is_parameter) {
  const std::string prefix = in_.take().text + " ";
  const Token* tag = in_.at("{") ? nullptr : &take_name();
  if (tag != nullptr && !in_.at("{")) {
    if (const Name* known = find(prefix + tag->text)) return known->type.type;
    // As in `typedef struct Node Node;`. The definition may follow.
    const Type* later =
        prefix == "struct " ? rules_.types.structure(prefix + tag->text, {}) : types::unsigned_integer;
    if (later->is_compound()) declare(*tag, {.kind = Name::Kind::type, .type = {later}}, prefix);
    return later;
  }
  if (is_parameter) in_.refuse("a type cannot be defined here");
  const Type* type =
      prefix == "struct " ? read_members(tag != nullptr ? prefix + tag->text : "struct") : read_enumerators();
  if (tag == nullptr) return type;
  const auto earlier = scopes_.back().find(prefix + tag->text);
  if (earlier != scopes_.back().end() && type->is_compound() && earlier->second.type.type->members.empty())
    return rules_.types.complete(earlier->second.type.type, *type);
  declare(*tag, {.kind = Name::Kind::type, .type = {type}}, prefix);
  return type;
}

const Type* CParser::read_members(const std::string& name) {
  std::vector<Member> members;
  std::set<std::string> names;
  in_.expect("{");
  do {
    // C and C++ disagree on where the names of such a type are seen.
    const std::size_t first = in_.at("const") ? 1 : 0;
    if ((in_.at("struct", first) || in_.at("enum", first)) &&
        (in_.at("{", first + 1) || in_.at("{", first + 2)))
      in_.refuse("a type cannot be defined inside another");
    const Type* type = read_type().type;
    do {
      refuse_pointer();
      const Token& member = take_name();
      members.push_back({member.text, read_lengths(type)});
      check_complete(members.back().type, member.where);
      if (!names.insert(member.text).second)
        diagnostics_.refuse(member.where, fmt::format("the name '{}' is already in use", member.text));
    } while (in_.accept(","));
    in_.expect(";");
  } while (!in_.accept("}"));
  return rules_.types.structure(name, std::move(members));
}

// As in C, a variable of the enum is unsigned unless one of its values is negative.
const Type* CParser::read_enumerators() {
  const Type* type = types::unsigned_integer;
  std::uint32_t next = 0;
  in_.expect("{");
  do {
    const Token& name = take_name();
    const int value = in_.accept("=") ? read_constant() : static_cast<int>(next);
    declare(name, {.kind = Name::Kind::constant, .value = value});
    if (value < 0) type = types::integer;
    next = static_cast<std::uint32_t>(value) + 1;
  } while (in_.accept(",") && !in_.at("}"));
  in_.expect("}");
  return type;
}

void CParser::refuse_pointer() const {
  if (in_.at("*")) {
    in_.refuse("only a function's parameter can be a pointer",
               "To keep an agent that a loop has found, copy it: Bird nearest = *other;");
  }
}

const Type* CParser::read_lengths(const Type* element) {
  if (!in_.accept("[")) return element;
  const TokenCursor::Nesting nesting(in_);
  if (in_.at("]")) in_.refuse("this array needs a length");
  const Location where = in_.peek().where;
  const int length = read_constant();
  if (length <= 0) diagnostics_.refuse(where, "an array's length must be at least 1");
  in_.expect("]");
  element = read_lengths(element);
  check_complete(element, where);
  return rules_.types.array_of(element, length);
}

void CParser::check_complete(const Type* type, const Location& where) const {
  if (type == types::nothing || type->words == 0)
    diagnostics_.refuse(where, fmt::format("{} holds nothing, so nothing can have that type", name_of(type)));
  if (type->depth >= TokenCursor::Nesting::deepest)
    diagnostics_.refuse(where, "this type is nested too deeply");
}

void CParser::check_storable(const Type* type, const Location& where) const {
  check_complete(type, where);
  if (type->words > most_words_in_a_variable)
    diagnostics_.refuse(where, "a variable may hold up to 1,024 numbers");
}

int CParser::read_constant() {
  const Location where = in_.peek().where;
  const Expression value = read_assignment();
  if (!value.is_literal() || !value.type->is_whole())
    diagnostics_.refuse(where, "this must be a constant whole number",
                        "It can be made of numbers, #define and enum.");
  return static_cast<int>(static_cast<std::int64_t>(value.number));
}

CParser::Initialiser CParser::read_initialiser() {
  Initialiser read{.where = in_.peek().where};
  if (!in_.accept("{")) {
    read.value = read_assignment();
    return read;
  }
  const TokenCursor::Nesting nesting(in_);
  do {
    const Token* member = in_.accept(".") ? &take_name() : nullptr;
    if (member != nullptr) in_.expect("=");
    read.list.push_back(read_initialiser());
    read.list.back().member = member;
  } while (in_.accept(",") && !in_.at("}"));
  in_.expect("}");
  return read;
}

Expression CParser::initial_value(const Type* type, Initialiser& initialiser) {
  if (initialiser.value) return converted(std::move(*initialiser.value), type, Use::stored);
  if (!type->is_compound()) return initial_value(type, initialiser.list.front());
  std::span items(initialiser.list);
  return make_.compound(type, initial_parts(type, items, true));
}

// Takes items off the front of `items`. As in C, a part that has no braces of its own takes as many as it
// needs, and the parts are evaluated in their own order, whatever the order in which they are named.
std::vector<Expression> CParser::initial_parts(const Type* type, std::span<Initialiser>& items,
                                               bool has_own_braces) {
  std::vector<Expression> parts;
  for (int index = 0; !items.empty(); ++index) {
    Initialiser& item = items.front();
    if (!has_own_braces && (item.member != nullptr || index == type->part_count())) break;
    if (const Token* member = std::exchange(item.member, nullptr)) index = member_index(type, *member);
    if (index >= type->part_count()) {
      diagnostics_.warn(item.where,
                        fmt::format("{} has no room for this value, so it is left out", name_of(type)));
      items = items.subspan(1);
      continue;
    }
    while (std::ssize(parts) <= index)
      parts.push_back(make_.literal(type->part(static_cast<int>(parts.size()))));
    const Type* part = type->part(index);
    if (item.value && part->is_compound() && item.value->type != part) {
      parts[index] = make_.compound(part, initial_parts(part, items, false));
    } else {
      parts[index] = initial_value(part, item);
      items = items.subspan(1);
    }
  }
  return parts;
}

Statement CParser::read_variable(const QualifiedType& type) {
  const Token& name = take_name();
  const bool is_open = in_.at("[") && in_.at("]", 1);
  if (is_open) in_.go_to(in_.position() + 2);
  Variable& variable = make_.function().variables.emplace_back(
      Variable{name.text, read_lengths(type.type), false, type.is_constant});
  declare(name, {.kind = Name::Kind::unfinished_variable, .variable = &variable});

  // The variable is declared even if its first value has a mistake, so that its uses are not reported too.
  std::optional<Initialiser> initialiser;
  const bool is_read = Diagnostics::attempt([&] {
    check_storable(variable.type, name.where);
    if (in_.accept("=")) initialiser = read_initialiser();
  });
  scopes_.back().at(name.text).kind = Name::Kind::variable;
  if (is_open) variable.type = rules_.types.array_of(variable.type, most_words_in_a_variable + 1);
  if (!is_read) throw Abandoned{};

  make_.at(name.where);
  if (!is_open) {
    Expression value =
        initialiser ? initial_value(variable.type, *initialiser) : make_.literal(variable.type);
    return statement_of(make_.assign(make_.variable(variable), std::move(value)));
  }
  if (initialiser && initialiser->value)
    diagnostics_.refuse(name.where, "an array's first value must be a list in braces");
  std::span<Initialiser> items = initialiser ? std::span(initialiser->list) : std::span<Initialiser>();
  std::vector<Expression> parts = initial_parts(variable.type, items, true);
  variable.type = rules_.types.array_of(variable.type->element, std::max(1, static_cast<int>(parts.size())));
  check_storable(variable.type, name.where);
  return statement_of(
      make_.assign(make_.variable(variable), make_.compound(variable.type, std::move(parts))));
}

Statement CParser::read_declaration() {
  const bool names_types = in_.accept("typedef");
  const QualifiedType type = read_type();
  std::vector<Statement> statements;
  for (bool more = !in_.at(";"); more; more = in_.accept(",")) {
    refuse_pointer();
    if (names_types) {
      const Token& name = take_name();
      const Type* named = read_lengths(type.type);
      if (named->name == "struct") rules_.types.rename(named, name.text);
      declare(name, {.kind = Name::Kind::type, .type = {named, type.is_constant}});
    } else if (&make_.function() == &outside_) {
      in_.refuse("only functions and types may stand outside a function",
                 "For a constant, use #define or a parameter.");
    } else {
      statements.push_back(read_variable(type));
    }
  }
  in_.expect(";");
  return block_of(std::move(statements));
}

}  // namespace myxo::agents
