#include <ranges>

#include "sim/agents/language/emit/rule_source.hpp"
#include "sim/agents/language/reader/reader.hpp"

namespace myxo::agents {
namespace {

// The routes between them are followed from each one.
constexpr std::size_t most_functions = 1000;

}  // namespace

RuleReader::Level::Level(RuleReader& reader) : reader_(reader) {
  if (reader.levels_.size() > 200) reader.in_.refuse("this code is nested too deeply");
  reader.levels_.emplace_back();
}

RuleReader::RuleReader(Cursor& cursor, const SceneNames& declared)
    : in_(cursor), declared_(declared), words_(language_words()), levels_(1) {
  for (const char* type : {"World", "Patch", "Vec", "Vec4", "Quat", "Mat4", "Colour", "Picture"})
    levels_.back()[type] = {Kind::type, type};
  for (const std::string& type : declared.breed_types) levels_.back()[type] = {Kind::type, type};
}

std::vector<RuleFunction> RuleReader::read() {
  while (!in_.at("")) {
    if (in_.at("static") || in_.at("inline") || in_.at(";")) {
      in_.skip();
    } else if (in_.at("typedef") ||
               ((in_.at("struct") || in_.at("enum")) && (in_.at("{", 1) || in_.at("{", 2)))) {
      read_declaration();
    } else {
      read_function();
    }
  }
  for (const auto& [name, heading] : headings_) {
    if (std::ranges::count(functions_, name, &RuleFunction::name) == 0)
      in_.refuse(heading.name, fmt::format("{} is declared, but has no body", name));
  }
  return std::move(functions_);
}

const RuleReader::Name* RuleReader::find(const std::string& name) const {
  for (const auto& level : std::views::reverse(levels_)) {
    if (const auto found = level.find(name); found != level.end()) return &found->second;
  }
  return nullptr;
}

bool RuleReader::is(const std::string& name, Kind kind) const {
  const Name* found = find(name);
  return found != nullptr && found->kind == kind;
}

void RuleReader::declare(const Token& token, Kind kind, const std::string& type) {
  if (token.text == "World" || !levels_.back().emplace(token.text, Name{kind, type}).second)
    in_.refuse(token, fmt::format("the name '{}' is already in use", token.text));
}

bool RuleReader::starts_type(std::size_t ahead) const {
  const std::string& word = in_.peek(ahead).text;
  return is_one_of(word, {"const", "void", "bool", "int", "unsigned", "float", "struct", "enum"}) ||
         is(word, Kind::type) || is(word, Kind::array_type);
}

RuleReader::Type RuleReader::read_type(bool is_parameter) {
  in_.accept("const");
  if (!starts_type() || in_.at("const")) {
    if (!is_name(in_.peek().text)) in_.refuse_unexpected("a type");
    in_.refuse(
        fmt::format("rules have no type '{}'", in_.peek().text),
        "There are bool, int, unsigned, float, Vec, Patch, Colour and the breeds, each with a capital.");
  }
  if (in_.at("World") && !(is_parameter && in_.at("*", 1)))
    in_.refuse("the world can only be passed on, as the parameter World* w");
  Type type{in_.take().text};
  if (type.name == "struct" || type.name == "enum") {
    if (!in_.at("{")) in_.take_name();
    if (in_.at("{") && is_parameter) in_.refuse("a type cannot be defined here");
    if (in_.at("{")) type.name == "struct" ? read_members() : read_enumerators();
  } else if (const Name* named = find(type.name)) {
    type = {named->type, named->kind == Kind::array_type};
  } else if (type.name == "unsigned") {
    in_.accept("int");
  }
  in_.accept("const");
  return type;
}

void RuleReader::read_members() {
  const Level level(*this);
  in_.expect("{");
  do {
    // C and C++ disagree on where the names of such a type are seen.
    if ((in_.at("struct") || in_.at("enum")) && (in_.at("{", 1) || in_.at("{", 2)))
      in_.refuse("a type cannot be defined inside another");
    read_type();
    do {
      refuse_pointer();
      in_.take_name();
      read_lengths(false);
    } while (in_.accept(","));
    in_.expect(";");
  } while (!in_.accept("}"));
}

void RuleReader::read_enumerators() {
  in_.expect("{");
  do {
    declare(in_.take_name(), Kind::value);
    if (in_.accept("=")) read_constant();
  } while (in_.accept(",") && !in_.at("}"));
  in_.expect("}");
}

void RuleReader::refuse_pointer() const {
  if (in_.at("*")) {
    in_.refuse("only a function's parameter can be a pointer",
               "To keep an agent that a loop has found, copy it: Bird nearest = *other;");
  }
}

// Returns whether there are any.
bool RuleReader::read_lengths(bool may_be_open) {
  const bool is_array = in_.at("[");
  for (; in_.accept("["); may_be_open = false) {
    if (in_.at("]") && !may_be_open) in_.refuse("this array needs a length");
    if (in_.accept("]")) continue;
    in_.write("ARRAY_LENGTH(");
    read_constant();
    in_.write(")");
    in_.expect("]");
  }
  return is_array;
}

void RuleReader::read_initialiser() {
  if (!in_.accept("{")) return read_assignment();
  const Level level(*this);
  do {
    if (in_.accept(".")) {
      in_.take_name();
      in_.expect("=");
    }
    read_initialiser();
  } while (in_.accept(",") && !in_.at("}"));
  in_.expect("}");
}

void RuleReader::limit_size(const std::string& variable) {
  in_.write(fmt::format("LIMIT_SIZE({});", variable));
}

void RuleReader::read_declaration() {
  const bool names_types = in_.accept("typedef");
  const Type type = read_type();
  std::vector<std::string> large;
  for (bool more = !in_.at(";"); more; more = in_.accept(",")) {
    refuse_pointer();
    if (!names_types && levels_.size() == 1) {
      in_.refuse("only functions and types may stand outside a function",
                 "For a constant, use #define or a parameter.");
    }
    const Token& name = in_.take_name();
    const bool is_array = read_lengths(!names_types) || type.is_array;
    declare(name,
            !names_types ? Kind::unfinished_value
            : is_array   ? Kind::array_type
                         : Kind::type,
            type.name);
    if (names_types) continue;
    in_.accept("=") ? read_initialiser() : in_.write("= ALL_ZERO");
    levels_.back().at(name.text).kind = Kind::value;
    if (is_array || type.name == "struct") large.push_back(RuleText::prefixed(name.text));
  }
  in_.expect(";");
  for (const std::string& variable : large) limit_size(variable);
}

RuleReader::Kind RuleReader::read_parameter(RuleFunction& function) {
  const Type type = read_type(true);
  const bool is_pointer = in_.accept("*");
  if (is_pointer) in_.accept("const");
  const bool is_named = is_name(in_.peek().text);
  const bool is_array = type.is_array || in_.at("[", is_named ? 1 : 0);
  if (is_pointer && (is_array || in_.at("*") || type.name == "void"))
    in_.refuse("a pointer can point only to one number, struct or agent");
  const Kind kind = is_pointer ? Kind::pointer : is_array ? Kind::array_parameter : Kind::value;
  if (is_array) in_.write("(*");
  if (is_named) declare(in_.take_name(), kind, type.name);
  if (is_array) in_.write(")");
  read_lengths(false);
  function.parameter_types.push_back(type.name + (is_pointer ? "*" : is_array ? "[]" : ""));
  return kind;
}

void RuleReader::read_function() {
  in_.write("FUNCTION");
  const std::size_t start = in_.code().size();
  const Type result = read_type();
  const std::string result_code = in_.code_since(start);
  refuse_pointer();
  if (!in_.at("(", 1) && !in_.at("", 1))
    in_.refuse("only functions and types may stand outside a function",
               "For a constant, use #define or a parameter.");
  Heading heading{in_.take_name()};
  RuleFunction function{heading.name.text, heading.name.line, result.name};

  const Level level(*this);
  in_.expect("(");
  in_.write("World* world");
  if (in_.at("void") && in_.at(")", 1)) in_.skip();
  if (!in_.at(")")) in_.write(",");
  for (bool more = !in_.at(")"); more; more = in_.accept(","))
    heading.parameters.push_back(read_parameter(function));
  in_.expect(")");
  if (headings_.emplace(function.name, heading).first->second.parameters != heading.parameters ||
      (!in_.at(";") && std::ranges::count(functions_, function.name, &RuleFunction::name) > 0))
    in_.refuse(heading.name, fmt::format("there is already a function named {}", function.name));
  if (headings_.size() > most_functions)
    in_.refuse(heading.name, fmt::format("the rules may have {} functions", most_functions));
  if (in_.accept(";")) return;

  functions_.push_back(std::move(function));
  in_.expect("{");
  read_block();
  if (result.name != "void") {
    in_.write(fmt::format("require(world, false, fault_no_result, {}); {} none = ALL_ZERO;", in_.peek().line,
                          result_code));
    limit_size("none");
    in_.write("return none;");
  }
  in_.expect("}");
}

}  // namespace myxo::agents
