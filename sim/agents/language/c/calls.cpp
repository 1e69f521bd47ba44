// The calls of a .cl file, to its own functions and to words.

#include <cmath>
#include "base/text.hpp"
#include "sim/agents/language/c/macros.hpp"
#include "sim/agents/language/c/parser.hpp"

namespace myxo::agents {
namespace {

// Whether a float is sure to be a whole number.
bool looks_whole(const Expression& value) {
  if (value.type != types::real) return true;
  if (value.is_literal()) return value.number == std::floor(value.number);
  if (value.word != nullptr && is_one_of(value.word->name, {"floor", "ceil", "round", "sign"})) return true;
  const bool keeps_whole =
      value.word != nullptr ? is_one_of(value.word->name, {"min", "max", "clamp", "abs", "mod"})
      : value.kind == Expression::Kind::operation
          ? value.op != Operator::divide
          : value.kind == Expression::Kind::conversion || value.kind == Expression::Kind::conditional;
  return keeps_whole && std::ranges::all_of(value.operands, looks_whole);
}

template <class Things>
std::vector<std::string> names_of(const Things& things) {
  std::vector<std::string> names(things.size());
  std::ranges::transform(things, names.begin(), [](const auto& thing) { return thing.name; });
  return names;
}

}  // namespace

// A function that the model defines hides the word of the same name, so new words never break old models.
const Word* CParser::find_word(const std::string& name) const {
  const std::vector<const Word*> words = words_named(Spelling::c, name);
  return words.empty() || prototypes_.contains(name) ? nullptr : words.front();
}

void CParser::check_argument_count(const Token& name, std::size_t count, const std::string& advice) const {
  if (!in_.at("(")) in_.refuse_unexpected("'('");
  std::size_t given = in_.at(")", 1) ? 0 : 1;
  for (std::size_t i = 1, depth = 1; depth > 0; ++i) {
    if (in_.at(";", i) || in_.at("", i)) in_.refuse("this '(' is never closed");
    if (in_.at("(", i)) ++depth;
    if (in_.at(")", i)) --depth;
    if (depth == 1 && in_.at(",", i)) ++given;
  }
  if (given != count)
    diagnostics_.refuse(name.where, fmt::format("{} is given the wrong number of arguments", name.text),
                        advice);
}

Expression CParser::read_call() {
  const Token& name = in_.take();
  if (const Word* word = find_word(name.text)) {
    if (word->result == types::cursor)
      diagnostics_.refuse(name.where, fmt::format("{} is a loop, so it must begin a statement", name.text));
    return read_word(name, *word);
  }
  const auto found = prototypes_.find(name.text);
  if (found == prototypes_.end()) {
    std::vector<std::string> known = names_of(words_of(Spelling::c));
    for (const auto& [function, unused] : prototypes_) known.push_back(function);
    diagnostics_.refuse(
        name.where,
        fmt::format("there is no word '{}', and no function of that name above this line", name.text),
        name.text.size() > 2 && nearest_name(name.text, known) ? suggest(name.text, known)
                                                               : "docs/reference/rules.md lists the words.");
  }
  const Prototype& prototype = found->second;
  check_argument_count(name, prototype.parameters.size(), {});
  in_.expect("(");
  std::vector<Expression> arguments;
  for (const CParameter& parameter : prototype.parameters) {
    if (&parameter != prototype.parameters.data()) in_.expect(",");
    const Type* type = parameter.type.type;
    if (type == nullptr) {
      read_world();
    } else if (parameter.is_pointer || type->kind == Type::Kind::array) {
      arguments.push_back(read_reference(!parameter.is_pointer, !parameter.type.is_constant));
      if (const Expression& given = arguments.back(); given.type != type)
        diagnostics_.refuse(given.where, fmt::format("this is {}, and {} needs {}", name_of(given.type),
                                                     name.text, name_of(type)));
    } else {
      arguments.push_back(converted(read_value(), type));
    }
  }
  in_.expect(")");
  return make_.at(name.where).call(*prototype.function, std::move(arguments));
}

bool CParser::at_lone(Name::Kind kind) const {
  return is(in_.peek().text, kind) && (in_.at(",", 1) || in_.at(")", 1));
}

void CParser::read_world() {
  if (!at_lone(Name::Kind::world)) in_.refuse("this argument must be the world, which is usually named w");
  in_.take();
}

Expression CParser::read_reference(bool is_array, bool is_changed) {
  const Token& first = in_.peek();
  const char* wanted = is_array
                           ? "this argument must be an array, by its name"
                           : "this argument must be the name of a pointer, such as self, or & and a variable";
  Expression place;
  if (!is_array && at_lone(Name::Kind::pointer)) {
    place = make_.at(first.where).variable(*find(in_.take().text)->variable);
  } else {
    if ((!is_array && !in_.accept("&")) || find(in_.peek().text) == nullptr || in_.at("(", 1))
      diagnostics_.refuse(first.where, wanted);
    place = read_chain();
    if ((!in_.at(",") && !in_.at(")")) || place.root() == nullptr) diagnostics_.refuse(first.where, wanted);
  }
  if (const Variable& variable = *place.root()->variable; is_changed && variable.is_constant) {
    diagnostics_.refuse(first.where, fmt::format("{} is const, and this call may change it", variable.name),
                        "An agent can change only itself. If a function only reads another, declare its "
                        "parameter with const.");
  }
  return place;
}

Expression CParser::read_value() {
  if (at_lone(Name::Kind::pointer) && find(in_.peek().text)->variable->type->is_agent())
    in_.refuse(fmt::format("{} is an agent, and a value is needed", in_.peek().text),
               "The patch that an agent stands on is here(self).");
  return read_assignment();
}

Expression CParser::read_word_argument(const Word& word, const WordParameter& parameter) {
  if (parameter.kind == WordParameter::Kind::agent) {
    Expression agent = read_reference(false, parameter.is_changed);
    if (!agent.type->is_agent())
      diagnostics_.refuse(agent.where,
                          fmt::format("this is {}, and {} needs an agent", name_of(agent.type), word.name));
    return agent;
  }
  Expression value = read_value();
  if (parameter.kind == WordParameter::Kind::whole) {
    if (value.type != types::real) return converted(std::move(value), types::integer);
    if (!looks_whole(value) &&
        (value.is_literal() || !is_one_of(word.name, {"patch", "random_int", "neighbour"})))
      diagnostics_.warn(value.where, fmt::format("{} takes a whole number, and drops any fraction of this. "
                                                 "Use round or to_int to say which is meant.",
                                                 word.name));
    return make_.at(value.where).inner("int_from", std::move(value));
  }
  if (is_one_of(parameter.name, {"field", "layer"})) warn_of_plane_argument(word, value);
  // The variable that it names decides the type of what is added or set.
  const bool takes_any_number = word.code.empty() && word.name != "chance";
  return takes_any_number ? promoted(std::move(value), in_.previous())
                          : converted(std::move(value), parameter.type);
}

void CParser::warn_of_plane_argument(const Word& word, const Expression& plane) {
  if (plane.variable != nullptr && declared_.planes.find(plane.variable->name) != nullptr)
    diagnostics_.warn(plane.where,
                      fmt::format("this is the variable {}, which hides the field or layer of that name",
                                  plane.variable->name));
  const std::span fields = declared_.planes.fields();
  if ((word.effects & effect::deposits) != 0 && plane.is_literal() && plane.number >= 0 &&
      plane.number < static_cast<double>(fields.size())) {
    if (const PlaneInfo& field = fields[static_cast<std::size_t>(plane.number)]; field.deposit_plane < 0)
      diagnostics_.warn(
          plane.where,
          fmt::format("{} takes no deposits, so this will stop the run. Give it a drop in the scene.",
                      field.name));
  }
}

int CParser::index_of(const Token& name, const std::vector<std::string>& names, const char* kind) const {
  const auto found = std::ranges::find(names, name.text);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  diagnostics_.refuse(name.where, fmt::format("there is no {} '{}'", kind, name.text),
                      names.empty() ? "" : suggest(name.text, names));
}

// `named` gets the bare name that the word is given, if there is one.
Expression CParser::read_word(const Token& name, const Word& word, const Token** named) {
  using Kind = WordParameter::Kind;
  check_argument_count(name, word.parameters.size(), fmt::format("It is called as {}.", word.usage()));
  std::vector<Expression> arguments;
  const Token* bare_name = &name;
  int subject = -1;
  for (const WordParameter& parameter : word.parameters) {
    in_.expect(&parameter == word.parameters.data() ? "(" : ",");
    if (parameter.kind == Kind::world) {
      read_world();
    } else if (parameter.kind == Kind::breed) {
      std::vector<std::string> breeds(declared_.breeds.size());
      std::ranges::transform(declared_.breeds, breeds.begin(), &BreedDeclaration::type);
      subject = index_of(take_name(), breeds, "type of agent");
    } else if (parameter.kind == Kind::name) {
      bare_name = &take_name();
    } else {
      const Expression& given = arguments.emplace_back(read_word_argument(word, parameter));
      if (parameter.kind == Kind::agent && subject < 0) subject = given.type->breed;
      if (parameter.kind == Kind::agent && parameter.is_changed && given.type->breed != subject)
        diagnostics_.refuse(given.where, fmt::format("this is {}, and {} is needed", given.type->name,
                                                     rules_.agents[subject]->name));
    }
  }
  in_.expect(")");
  if (named != nullptr) *named = bare_name;
  make_.at(name.where);
  return word.code.empty() ? special_word(name, *bare_name, std::move(arguments))
                           : make_.word(word, std::move(arguments), subject);
}

Expression CParser::special_word(const Token& name, const Token& named, std::vector<Expression> arguments) {
  if (name.text == "has") return make_.whole(scene_has(declared_, named.text) ? 1 : 0);
  if (name.text == "param") {
    const int index = index_of(named, names_of(declared_.params), "parameter");
    if (is_in_table(declared_.params[index].value))
      diagnostics_.refuse(named.where, "only a .model file can read a parameter that is an array");
    return make_.parameter(index, type_of_parameter(declared_.params[index]));
  }
  if (name.text == "chance") {
    if (const Expression& given = arguments.front(); given.is_literal() && given.number > 1)
      diagnostics_.warn(
          given.where, "a chance runs from 0 to 1, so this is always true. For a percentage, divide by 100.");
    // The draw comes before any that the argument makes.
    return make_.operation(Operator::less, make_.inner("random"),
                           make_.inner("not_nan", std::move(arguments.front())));
  }
  if (name.text == "measure") {
    return make_.inner_about(index_of(named, names_of(rules_.measures), "measure"), "checked_measure");
  }
  if (name.text != "give") return global_word(name, named, std::move(arguments));
  const Type* agent = arguments.front().type;
  const int member = member_index(agent, named);
  const bool is_float = agent->part(member) == types::real;
  return make_.inner_about(agent->breed, is_float ? "give_float" : "give", std::move(arguments.front()),
                           make_.whole(member - first_variable_member),
                           amount_for(std::move(arguments.back()), agent->part(member), true));
}

// What is given to a variable of this type. With `refuses_fraction`, a fraction for a whole number is a
// fault.
Expression CParser::amount_for(Expression value, const Type* type, bool refuses_fraction) {
  if (type == types::real) return converted(std::move(value), type, Use::stored);
  if (value.type == types::real && refuses_fraction) return make_.inner("whole_value", std::move(value));
  return make_.convert(std::move(value), types::integer);
}

Expression CParser::global_word(const Token& name, const Token& named, std::vector<Expression> arguments) {
  const int index = index_of(named, names_of(declared_.globals), "global");
  const Type* type = type_of_state(declared_.globals[index]);
  const bool is_float = type == types::real;
  if (name.text == "global") {
    Expression bits = make_.inner("read_global", make_.whole(index));
    return is_float ? make_.inner("float_from", std::move(bits)) : make_.convert(std::move(bits), type);
  }
  const bool sets = name.text == "set_global";
  Expression value = std::move(arguments.front());
  if (sets && type == types::boolean) value = make_.convert(std::move(value), type);
  return make_.inner(sets ? (is_float ? "set_float_global" : "set_global")
                          : (is_float ? "add_to_float_global" : "add_to_global"),
                     make_.whole(index), amount_for(std::move(value), type, type == types::integer));
}

}  // namespace myxo::agents
