// What a model declares, and its functions. The rest of Checker is in the other files of this folder.

#include "sim/agents/language/check/checker.hpp"

#include "sim/agents/language/check/read_model.hpp"
#include "sim/agents/language/tree/uses.hpp"

namespace myxo::agents {
namespace {

void for_each_return(Statement& statement, const std::function<void(Statement&)>& visit) {
  if (statement.kind == Statement::Kind::leave) visit(statement);
  for (Statement& inner : statement.body) for_each_return(inner, visit);
}

// How messages name a rule, such as "bug's `step go`".
std::string as_written(const Declaration& rule) {
  return rule_title(rule.owner.text,
                    rule.keyword.text + (rule.name.text.empty() ? "" : " " + rule.name.text));
}

}  // namespace

std::string rule_title(const std::string& owner, const std::string& heading) {
  if (owner == "patches") return fmt::format("the patches' `{}`", heading);
  return fmt::format("{}'s `{}`", owner.empty() ? "the world" : owner, heading);
}

void read_model_rules(Rules& rules, Diagnostics& diagnostics, const Declarations& declared) {
  const ModelFile file(diagnostics, Space::of(declared.is_3d));
  Diagnostics::attempt([&] { Checker(rules, diagnostics, declared, file).check_model(); });
  diagnostics.throw_if_any();
  check_calls(rules, diagnostics);
  diagnostics.throw_if_any();
}

Checker::Frame::Frame(Checker& checker, const std::string& name, const Location& where, int frame_owner,
                      Frame* outer)
    : function(checker.rules_.functions.emplace_back(Function{name, where})),
      make(checker.diagnostics_, function, checker.space_),
      owner(frame_owner),
      parent(outer),
      frame_(checker.frame_),
      before_(std::exchange(checker.frame_, this)) {
  make.at(where);
}

const Variable& Checker::Frame::add_reference(const Variable& argument) {
  arguments.insert(arguments.begin(), &argument);
  ++function.parameter_count;
  return function.variables.emplace_front(
      Variable{argument.name, argument.type, true, argument.is_constant, argument.is_somebody});
}

const Variable& Checker::Frame::add_parameter(Variable variable) {
  ++function.parameter_count;
  const Variable& added = function.variables.emplace_back(std::move(variable));
  return *(scopes.front()[added.name] = &added);
}

Checker::Checker(Rules& rules, Diagnostics& diagnostics, const Declarations& declared, const ModelFile& file)
    : rules_(rules), diagnostics_(diagnostics), declared_(declared), file_(file), space_(file.space()) {
  declare_planes();
  declare_breeds();
  declare_globals();
}

void Checker::declare_planes() {
  for (const Declaration& it : file_.all()) {
    if (!it.choices.empty() && it.kind != Declares::main && it.kind != Declares::param)
      all_choices_.insert(file_.choice_type(it, rules_.types));
    if (it.kind != Declares::layer) continue;
    for (const std::string& name : file_.plane_names(it))
      layer_types_.emplace(name, rules_.types.layer_of(file_.stored_type(it, rules_.types)));
  }
}

// The model's variables come first, each with as many words as it has numbers. A scene may have added single
// words.
std::vector<Member> Checker::members_of(int owner, const std::vector<StateVariable>& state) {
  std::vector<Member> members;
  int words = 0;
  for (const Declaration& it : file_.all()) {
    const bool has_species =
        it.kind == Declares::breed && !it.lengths.empty() && file_.find_breed(it.name.text) == owner;
    if (!has_species &&
        ((it.kind != Declares::variable && it.kind != Declares::global) || owner_of(it) != owner))
      continue;
    members.push_back(has_species ? Member{"species", types::integer}
                                  : Member{it.name.text, file_.stored_type(it, rules_.types)});
    const std::vector<std::string> names = leaf_names(members.back().name, members.back().type);
    const std::vector<const Type*> parts = leaf_types(members.back().type);
    for (std::size_t i = 0; i < parts.size(); ++i, ++words) {
      if (words == std::ssize(state) || state[words].name != names[i])
        diagnostics_.refuse(it.name.where,
                            fmt::format("a part of {} is saved as {}, and that name is already in use",
                                        it.name.text, names[i]));
      if (parts[i]->kind == Type::Kind::agent_id)
        rules_.stored_agents.push_back({owner, words, parts[i]->breed});
    }
  }
  for (const StateVariable& added : std::span(state).subspan(words))
    members.push_back({added.name, type_of_state(added)});
  return members;
}

void Checker::declare_breeds() {
  for (const BreedDeclaration& breed : declared_.breeds) {
    const int number = static_cast<int>(rules_.agents.size());
    rules_.agents.push_back(
        rules_.types.agent(breed.name, number, space_.body, members_of(number, breed.state)));
  }
}

void Checker::declare_globals() {
  int word = 0;
  for (const Member& global : members_of(whole_world, declared_.globals)) {
    stored_[&(stored_variables_[global.name] = {global.name, global.type})] = {word};
    word += static_cast<int>(global.type->words);
  }
  for (int i = 0; i < std::ssize(declared_.params); ++i) {
    const Parameter& it = declared_.params[i];
    if (!it.choices.empty())
      all_choices_.insert(choice_types_[it.name] = rules_.types.choice(it.name, it.choices));
    if (!is_in_table(it.value)) continue;
    const auto& numbers = std::get<Numbers>(it.value);
    const Type* row = rules_.types.array_of(types::real, numbers.columns);
    const Variable& variable = stored_variables_[" " + it.name] = {
        it.name, numbers.rows == 0 ? row : rules_.types.array_of(row, numbers.rows)};
    stored_[&variable] = {static_cast<int>(offset_in_table(declared_.params, i)), i};
  }
}

int Checker::owner_of(const Declaration& declaration) const {
  return declaration.owner.text == "patches" ? patches
                                             : file_.find_breed(declaration.owner.text).value_or(whole_world);
}

void Checker::add_subject(Frame& frame) {
  if (frame.owner >= 0) frame.add_parameter({subject_name, rules_.agents[frame.owner], true});
  if (frame.owner == patches) frame.add_parameter({subject_name, space_.patch, false, true});
}

const Checker::Checked& Checker::checked(const Declaration& declaration, const Location& use) {
  const auto [found, is_new] = checked_.emplace(&declaration, Checked());
  Checked& result = found->second;
  if (is_new) {
    result.has_failed = !Diagnostics::attempt([&] {
      declaration.kind == Declares::measure ? check_measure(declaration, result)
                                            : check_function(declaration, result);
    });
    result.is_finished = true;
  }
  if (!result.is_finished)
    diagnostics_.refuse(use,
                        fmt::format("{} {} itself, which a GPU cannot do", declaration.name.text,
                                    declaration.kind == Declares::function ? "calls" : "uses"),
                        declaration.kind == Declares::function ? "Use a loop." : "");
  if (result.has_failed) throw Abandoned{};
  return result;
}

void Checker::check_function(const Declaration& declaration, Checked& result) {
  const bool is_rule = declaration.kind == Declares::rule;
  const std::string& role = declaration.keyword.text;
  Frame frame(*this, is_rule ? as_written(declaration) : declaration.name.text,
              (declaration.name.text.empty() ? declaration.keyword : declaration.name).where,
              owner_of(declaration));
  add_subject(frame);
  if (role == "settle") frame.add_parameter({"won", types::boolean, false, true});
  for (const Declaration& it : declaration.parameters) {
    const Type* type = it.type.text.empty() ? types::real : local_type(it.type);
    declare(it.name, file_.with_lengths(type, it.lengths, rules_.types));
    ++frame.function.parameter_count;
  }
  const Type* wanted = !is_rule           ? nullptr
                       : role == "colour" ? types::colour
                       : role == "wall"   ? types::boolean
                                          : types::nothing;
  frame.wanted = wanted;
  const int mistakes = abandoned_statements_;
  frame.function.body =
      declaration.value.is(Syntax::block) ? block(declaration.value) : leave_with(declaration.value);
  // What a function returns is not known if a part of it could not be checked.
  if (abandoned_statements_ != mistakes) throw Abandoned{};
  finish_function(declaration, wanted);
  if (frame.change && is_rule && wanted != types::nothing)
    diagnostics_.refuse(*frame.change, fmt::format("a {} rule cannot change anything", role));
  result.function = &frame.function;
  result.changes_subject = frame.change.has_value();
  result.may_die = frame.deaths > 0;

  const auto is_fixed = [](const Expression& it) { return it.is_literal(); };
  if (declaration.kind != Declares::constant) return;
  const Expression& only = frame.function.body.values.at(0);
  if (is_fixed(only) ||
      (only.kind == Expression::Kind::compound && std::ranges::all_of(only.operands, is_fixed)))
    result.constant = only;
  if (const Expression* use = Uses(frame.function).first(effect::draws))
    diagnostics_.refuse(use->where, "a constant cannot be drawn at random", "Use a global, or a function.");
}

// Gives the function the type that suits all that it returns.
void Checker::finish_function(const Declaration& declaration, const Type* wanted) {
  Function& function = frame_->function;
  const Type* type = wanted;
  for_each_return(function.body, [&](const Statement& leave) {
    if (leave.values.empty() || wanted != nullptr) return;
    const Expression& given = leave.values.front();
    const Type* both = type == nullptr || type == given.type ? given.type : common_type(type, given.type);
    if (both == nullptr)
      diagnostics_.refuse(given.where, fmt::format("this is {}, but {} returns {} further up",
                                                   described(given.type), function.name, described(type)));
    type = both;
  });
  function.result = type != nullptr ? type : types::nothing;
  if (function.result == nobody_)
    diagnostics_.refuse(function.where,
                        fmt::format("{} returns only nobody, so its breed is not known", function.name));
  if (function.result == types::nothing && declaration.kind == Declares::constant)
    diagnostics_.refuse(declaration.value.start(), "this gives no value");
  if (function.result == types::nothing) return;
  if (frame_->bare_return)
    diagnostics_.refuse(*frame_->bare_return,
                        fmt::format("{} must return {} here too", function.name, described(type)));
  if (!always_leaves(function.body))
    diagnostics_.refuse(function.where,
                        fmt::format("{} can end without returning {}", function.name, described(type)),
                        "Add a `return` at its end.");
  for_each_return(function.body, [&](Statement& leave) {
    const Location where = leave.values.empty() ? function.where : leave.values.front().where;
    leave.values = list_of(leave.values.empty() ? make().literal(type)
                                                : as(std::move(leave.values.front()), type, where));
  });
}

int Checker::add_statistic(Statistic statistic) {
  constexpr std::size_t most_statistics = 500;
  if (rules_.statistics.size() == most_statistics)
    diagnostics_.refuse(frame_->function.where,
                        fmt::format("a model may have {} measures and statistics", most_statistics));
  rules_.statistics.push_back(std::move(statistic));
  return static_cast<int>(rules_.statistics.size()) - 1;
}

void Checker::check_measure(const Declaration& declaration, Checked& result) {
  Frame frame(*this, "measure " + declaration.name.text, declaration.name.where, whole_world);
  frame.histogram = &declaration.value;
  if (declaration.value.is(Syntax::block)) {
    const int mistakes = abandoned_statements_;
    frame.function.body = block(declaration.value);
    if (abandoned_statements_ != mistakes) throw Abandoned{};
  } else if (Maybe found = maybe(declaration.value, nullptr);
             found.statistic && !measured_.contains(*found.statistic)) {
    measured_.insert(result.statistic = *found.statistic);
    return;
  } else {
    frame.function.body = {Statement::Kind::leave, list_of(settled(required(std::move(found))))};
  }
  for_each_return(frame.function.body, [&](Statement& leave) {
    if (leave.values.empty()) return;
    Expression& given = leave.values.front();
    given = settled(std::move(given));
    if (given.type == types::boolean || !given.type->choices.empty())
      given = make().convert(std::move(given), types::integer);
  });
  finish_function(declaration, nullptr);
  const Type* type = frame.function.result;
  if (!type->is_number())
    diagnostics_.refuse(declaration.value.start(),
                        fmt::format("a measure must be a number, and this is {}", described(type)));
  result.statistic = add_statistic({.function = &frame.function, .is_whole = type == types::integer});
  measured_.insert(result.statistic);
}

// For a number that the engine needs outside any rule, such as how often a phase is repeated.
int Checker::world_statistic(const Node& node) {
  Frame frame(*this, "the model", node.start(), whole_world);
  Expression number = value_as(node, types::real);
  if (number.is_literal())
    return add_statistic({.kind = Statistic::Kind::constant, .constant = number.number});
  frame.function.result = types::real;
  frame.function.body = {Statement::Kind::leave, list_of(std::move(number))};
  return add_statistic({.function = &frame.function});
}

}  // namespace myxo::agents
