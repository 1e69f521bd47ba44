// A .cl file's names and functions. The rest of CParser is in the other files of this folder.

#include "sim/agents/language/c/parser.hpp"

#include <ranges>
#include "sim/agents/language/kernel_types.h"

namespace myxo::agents {
namespace {

constexpr std::size_t most_functions = 1000;
constexpr std::string_view measure_prefix = "measure_";

}  // namespace

bool is_c_keyword(std::string_view name) {
  return is_one_of(name, {"void",   "bool", "int",     "unsigned", "float",  "const", "true",     "false",
                          "if",     "else", "for",     "while",    "do",     "break", "continue", "return",
                          "switch", "case", "default", "typedef",  "struct", "enum",  "defined"});
}

CParser::CParser(Rules& rules, Diagnostics& diagnostics, const Declarations& declared,
                 std::vector<Token> tokens)
    : rules_(rules),
      diagnostics_(diagnostics),
      declared_(declared),
      in_(diagnostics, 0, std::move(tokens)),
      make_(diagnostics, outside_) {
  declare_scene();
  find_measures();
}

void CParser::declare_scene() {
  using enum Name::Kind;
  auto& constants = scopes_.emplace_back();
  constants["field_count"] = {.kind = constant, .value = declared_.planes.count(PlaneKind::field)};
  for (const PlaneInfo& field : declared_.planes.fields())
    constants[field.name] = {.kind = plane, .value = field.index};
  for (const PlaneInfo& layer : declared_.planes.layers())
    constants[layer.name] = {.kind = plane, .value = first_layer + layer.index};
  for (const Parameter& parameter : declared_.params) {
    for (int i = 0; i < std::ssize(parameter.choices); ++i)
      constants[parameter.name + "_" + parameter.choices[i]] = {.kind = constant, .value = i};
  }
  auto& named_types = scopes_.emplace_back();
  named_types["World"] = {.kind = type};
  for (const Type* known :
       {types::patch, types::vector, types::vec4, types::quat, types::mat4, types::colour, types::picture})
    named_types[name_of(known)] = {.kind = type, .type = {known}};
  rules_.declare_plain_agents(declared_.breeds);
  for (const Type* agent : rules_.agents) named_types[agent->name] = {.kind = type, .type = {agent}};
}

// A rule may read a measure that is defined further down, so they are all listed first.
void CParser::find_measures() {
  const Token* last_function = nullptr;
  for (int depth = 0; !in_.at("");) {
    const Token& token = in_.take();
    if (depth == 0 && is_name(token.text) && in_.at("(")) last_function = &token;
    if (depth == 0 && token.text == ")" && in_.at("{") && last_function != nullptr &&
        last_function->text.starts_with(measure_prefix))
      rules_.measures.push_back({last_function->text.substr(measure_prefix.size()),
                                 static_cast<int>(rules_.measures.size()), last_function->where});
    depth += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
  }
  rules_.statistics.resize(rules_.measures.size());
  in_.go_to(0);
}

std::string CParser::name_of(const Type* type) {
  for (const auto& [known, name] : {std::pair{types::patch, "Patch"},
                                    {types::vector, "Vec"},
                                    {types::vec4, "Vec4"},
                                    {types::quat, "Quat"},
                                    {types::mat4, "Mat4"},
                                    {types::colour, "Colour"},
                                    {types::picture, "Picture"},
                                    {types::nothing, "void"}}) {
    if (type == known) return name;
  }
  return type->name;
}

const CParser::Name* CParser::find(const std::string& name) const {
  for (const auto& scope : std::views::reverse(scopes_)) {
    if (const auto found = scope.find(name); found != scope.end()) return &found->second;
  }
  return nullptr;
}

bool CParser::is(const std::string& name, Name::Kind kind) const {
  const Name* found = find(name);
  return found != nullptr && found->kind == kind;
}

// The tag of a struct or an enum is kept under a prefix, as C has separate names for those.
void CParser::declare(const Token& token, const Name& name, const std::string& prefix) {
  if (token.text == "World" || !scopes_.back().emplace(prefix + token.text, name).second)
    diagnostics_.refuse(token.where, fmt::format("the name '{}' is already in use", token.text));
}

const Token& CParser::take_name() {
  if (!is_name(in_.peek().text) || is_c_keyword(in_.peek().text)) in_.refuse_unexpected("a name");
  return in_.take();
}

// After a mistake, goes on behind the statement or the function that begins at `start`.
void CParser::skip_statement(std::size_t start) {
  const std::size_t mistake = in_.position();
  in_.go_to(start);
  for (int braces = 0, brackets = 0; !in_.at("") && (braces > 0 || !in_.at("}"));) {
    const std::string& text = in_.take().text;
    braces += text == "{" ? 1 : text == "}" ? -1 : 0;
    brackets += text == "(" ? 1 : text == ")" ? -1 : 0;
    const bool ends = text == "}" || (text == ";" && (brackets <= 0 || in_.peek().starts_line));
    if (ends && braces == 0 && in_.position() >= mistake && !in_.at("else") && !in_.at(",")) return;
  }
}

void CParser::read_file() {
  bool is_whole = true;
  while (!in_.at("")) {
    if (in_.accept("static") || in_.accept("inline") || in_.accept(";")) continue;
    const std::size_t start = in_.position();
    const bool declares_type =
        in_.at("typedef") || ((in_.at("struct") || in_.at("enum")) && (in_.at("{", 1) || in_.at("{", 2)));
    make_ = Builder(diagnostics_, outside_);
    if (Diagnostics::attempt(
            [&] { declares_type ? static_cast<void>(read_declaration()) : read_function(); }))
      continue;
    is_whole = false;
    skip_statement(start);
  }
  for (const auto& [name, prototype] : prototypes_) {
    if (is_whole && !prototype.has_body)
      diagnostics_.report(prototype.function->where, fmt::format("{} is declared, but has no body", name));
  }
}

CParser::CParameter CParser::read_parameter(Function& function) {
  const Location where = in_.peek().where;
  CParameter parameter{read_type(true), in_.accept("*")};
  if (parameter.is_pointer) in_.accept("const");
  const Token* name = is_name(in_.peek().text) ? &take_name() : nullptr;
  const Type*& type = parameter.type.type;
  if (parameter.is_pointer && (in_.at("[") || in_.at("*") || type == types::nothing ||
                               (type != nullptr && type->kind == Type::Kind::array)))
    in_.refuse("a pointer can point only to one number, struct or agent");
  if (type == nullptr) {
    if (name != nullptr) declare(*name, {.kind = Name::Kind::world});
    return parameter;
  }
  type = read_lengths(type);
  const bool is_reference = parameter.is_pointer || type->kind == Type::Kind::array;
  if (!is_reference) check_storable(type, where);
  const Variable& variable = function.variables.emplace_back(
      Variable{name != nullptr ? name->text : "", type, is_reference, parameter.type.is_constant});
  if (name != nullptr)
    declare(*name, {.kind = parameter.is_pointer ? Name::Kind::pointer : Name::Kind::variable,
                    .variable = &variable});
  return parameter;
}

void CParser::read_function() {
  const Type* result = read_type().type;
  refuse_pointer();
  if (!in_.at("(", 1) && !in_.at("", 1))
    in_.refuse("only functions and types may stand outside a function",
               "For a constant, use #define or a parameter.");
  const Token& name = take_name();
  if (result->kind == Type::Kind::array) diagnostics_.refuse(name.where, "a function cannot return an array");
  if (result != types::nothing) check_storable(result, name.where);

  const Scope scope(*this);
  Function read{name.text, name.where, result};
  std::vector<CParameter> parameters;
  in_.expect("(");
  if (in_.at("void") && in_.at(")", 1)) in_.take();
  for (bool more = !in_.at(")"); more; more = in_.accept(",")) parameters.push_back(read_parameter(read));
  in_.expect(")");
  read.parameter_count = read.variables.size();

  const auto is_alike = [](const CParameter& a, const CParameter& b) {
    return a.type.type == b.type.type && a.is_pointer == b.is_pointer;
  };
  if (!prototypes_.contains(name.text) && prototypes_.size() == most_functions)
    diagnostics_.refuse(name.where, fmt::format("the rules may have {} functions", most_functions));
  Prototype& prototype = prototypes_[name.text];
  if (prototype.function == nullptr) {
    prototype = {&rules_.functions.emplace_back(read), parameters};
  } else if (!std::ranges::equal(prototype.parameters, parameters, is_alike) ||
             prototype.function->result != result || (prototype.has_body && !in_.at(";"))) {
    diagnostics_.refuse(name.where, fmt::format("there is already a function named {}", name.text));
  }
  if (in_.accept(";")) return;

  // A deque keeps its elements where they are when it is moved, so the names of the parameters still hold.
  Function& function = *prototype.function = std::move(read);
  prototype.has_body = true;
  add_entry_point(prototype);
  make_ = Builder(diagnostics_, function);
  in_.expect("{");
  function.body = read_block();
  if (result != types::nothing)
    function.body.body.push_back(statement_of(make_.at(in_.peek().where).inner("no_result")));
  in_.expect("}");
}

// Any function might be named as a phase. Its first parameter says whether it is for a breed, the patches or
// the world.
void CParser::add_entry_point(const Prototype& prototype) {
  const std::vector<CParameter>& parameters = prototype.parameters;
  const auto is_at = [&](std::size_t i, const Type* type, bool is_pointer) {
    return i < parameters.size() && parameters[i].type.type == type && parameters[i].is_pointer == is_pointer;
  };
  const Type* first = parameters.empty() ? types::nothing : parameters.front().type.type;
  const bool is_of_breed = first != nullptr && first->is_agent() && parameters.front().is_pointer;
  EntryPoint entry{prototype.function->name, prototype.function,
                   is_of_breed        ? first->breed
                   : first == nullptr ? whole_world
                                      : patches};
  const std::size_t world = entry.owner == whole_world ? 0 : 1;
  entry.takes_outcome = is_at(world + 1, types::boolean, false);
  entry.is_well_formed = (entry.owner != patches || is_at(0, types::patch, false)) &&
                         is_at(world, nullptr, true) &&
                         parameters.size() == world + (entry.takes_outcome ? 2 : 1);
  for (const NamedMeasure& measure : rules_.measures) {
    if (entry.name != std::string(measure_prefix) + measure.name) continue;
    rules_.statistics[measure.statistic] = {
        entry.owner == whole_world ? Statistic::Kind::value : Statistic::Kind::sum, entry.owner,
        entry.function};
  }
  rules_.entry_points.push_back(std::move(entry));
}

}  // namespace myxo::agents
