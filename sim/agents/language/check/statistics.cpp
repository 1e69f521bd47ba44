// Words such as `mean` and `rank`, where the engine goes through a whole breed or all patches.

#include "sim/agents/language/check/checker.hpp"
#include "sim/agents/language/tree/uses.hpp"

namespace myxo::agents {
namespace {

Statistic::Kind kind_of_statistic(std::string_view word) {
  using enum Statistic::Kind;
  static const std::map<std::string_view, Statistic::Kind> kinds{{"sum", sum},
                                                                 {"mean", mean},
                                                                 {"min", min},
                                                                 {"max", max},
                                                                 {"deviation", deviation},
                                                                 {"median", quantile},
                                                                 {"quantile", quantile},
                                                                 {"gini", gini},
                                                                 {"histogram", histogram},
                                                                 {"rank", rank},
                                                                 {"walking_distance", walking_distance}};
  return kinds.contains(word) ? kinds.at(word) : count;
}

Statement leave_out(const Builder& make) {
  return statement_of(make.inner("leave_out"));
}

}  // namespace

Checker::Maybe Checker::statistic_value(int number) {
  Expression bits = make().inner_about(number, "statistic");
  return {.has = make().inner_about(number, "has_statistic"),
          .value = rules_.statistics[number].is_whole ? std::move(bits)
                                                      : make().inner("float_from", std::move(bits)),
          .statistic = number};
}

// Makes one statistic, or one for each part of a vector. The type of its values is added to
// `statistic_types_`.
std::vector<int> Checker::make_statistics(const Use& use, const Query& query, int owner) {
  const std::string& word = use.name.text;
  const Type* member_type = owner == patches ? space_.patch : rules_.agents[owner];
  Statistic statistic{kind_of_statistic(word), owner};
  Frame& outer = *frame_;
  Frame frame(*this, outer.function.name, use.name.where, outer.owner, &outer);
  frame.is_statistic = true;
  const Expression member = declare_member(query, member_type);
  frame.function.variables.front().is_reference = owner != patches;
  frame.function.parameter_count = 1;

  Expression wanted = make().literal(types::boolean, 1);
  if (query.set->is(Syntax::index)) {
    const std::optional<int> species = member_type->find_member("species");
    if (!species) throw NeedsParent{};
    wanted = make().operation(Operator::equal, make().part(member, *species),
                              value_as(query.set->parts.back(), types::integer));
  }
  if (query.filter != nullptr)
    wanted = make().operation(Operator::both, std::move(wanted), value_as(*query.filter, types::boolean));
  Expression given = make().whole(0);
  if (statistic.kind == Statistic::Kind::count) {
    Expression holds = holds_for(use, query, member);
    wanted = make().operation(
        Operator::both, std::move(wanted),
        word == "all" ? make().operation(Operator::logical_not, std::move(holds)) : std::move(holds));
  } else {
    given = number_of(use, query, member, word == "sum" || word == "mean");
  }
  const Type* type = statistic_types_[&use.node] = frame.function.result = given.type;
  frame.function.body = block_of(list_of(
      if_then(std::move(wanted), {Statement::Kind::leave, list_of(std::move(given))}), leave_out(make())));
  // Each agent that asks, and each time that it asks, must get draws of its own.
  if (outer.histogram == nullptr && Uses(frame.function).any(effect::draws)) throw NeedsParent{};
  statistic.is_whole = type == types::integer && statistic.kind <= Statistic::Kind::max &&
                       statistic.kind != Statistic::Kind::mean;
  add_arguments(use, statistic, outer);

  std::vector<int> numbers;
  for (int part = 0; part < std::max(type->part_count(), 1); ++part) {
    Frame one(*this, outer.function.name, use.name.where, owner);
    add_subject(one);
    Expression whole = make().call(frame.function, list_of(make().variable(one.function.variables.front())));
    one.function.result = types::real;
    one.function.body = {Statement::Kind::leave,
                         list_of(type->is_compound() ? make().part(std::move(whole), part)
                                                     : make().convert(std::move(whole), types::real))};
    statistic.function = &one.function;
    numbers.push_back(add_statistic(statistic));
  }
  return numbers;
}

void Checker::add_arguments(const Use& use, Statistic& statistic, const Frame& outer) {
  if (use.name.text == "median")
    statistic.arguments = {add_statistic({.kind = Statistic::Kind::constant, .constant = 0.5})};
  if (use.name.text == "quantile") {
    const Statistic share =
        rules_.statistics[statistic.arguments.emplace_back(world_statistic(use.arguments[1]))];
    if (share.kind == Statistic::Kind::constant && (share.constant < 0 || share.constant > 1))
      diagnostics_.refuse(use.arguments[1].start(), "a quantile's share runs from 0 to 1");
  }
  if (use.name.text != "histogram") return;
  if (outer.histogram != &use.node)
    diagnostics_.refuse(use.name.where, "a histogram can only be a measure",
                        "Write: measure NAME = histogram(...)");
  constexpr int most_bins = 256;
  statistic.arguments = {world_statistic(use.arguments[1]), world_statistic(use.arguments[2])};
  statistic.constant = file_.length(use.arguments[3]);
  if (statistic.constant > most_bins)
    diagnostics_.refuse(use.arguments[3].start(), fmt::format("a histogram may have {} bins", most_bins));
}

Checker::Maybe Checker::as_statistic(const Use& use, const Query& query, int owner) {
  if (!statistics_.contains(&use.node)) statistics_[&use.node] = make_statistics(use, query, owner);
  const std::vector<int>& numbers = statistics_.at(&use.node);
  make().at(use.name.where);
  Maybe first = statistic_value(numbers.front());
  if (use.name.text == "any" || use.name.text == "all") {
    Expression count = required(std::move(first));
    return {.value = make().operation(use.name.text == "any" ? Operator::unequal : Operator::equal,
                                      std::move(count), make().whole(0))};
  }
  if (numbers.size() == 1) return first;
  Maybe all{.has = make().literal(types::boolean, 1)};
  std::vector<Expression> parts;
  for (const int number : numbers) {
    Maybe part = statistic_value(number);
    all.has = make().operation(Operator::both, std::move(*all.has), std::move(part.has.value()));
    parts.push_back(std::move(part.value));
  }
  all.value = make().compound(statistic_types_.at(&use.node), std::move(parts));
  return all;
}

// The argument of `rank` is worked out for each agent or patch like this one, and that of `walking_distance`
// for each patch.
Checker::Maybe Checker::of_own_subject(const Use& use) {
  const bool ranks = use.name.text == "rank";
  if (use.arguments.size() != 1 || (ranks && use.subject))
    diagnostics_.refuse(
        use.name.where, fmt::format("{} takes one argument", use.name.text),
        ranks ? "Write, for example, rank(wealth)." : "Write, for example, walking_distance(exit).");
  const Node& argument = use.arguments.front();
  Expression subject = subject_of(use);
  if (!statistics_.contains(&use.node)) {
    Frame& outer = *frame_;
    Frame frame(*this, outer.function.name, use.name.where, ranks ? outer.owner : patches, &outer);
    frame.is_statistic = true;
    add_subject(frame);
    frame.function.result = types::real;
    try {
      frame.function.body =
          ranks ? Statement{Statement::Kind::leave, list_of(value_as(argument, types::real))}
                : if_then(make().operation(Operator::logical_not, value_as(argument, types::boolean)),
                          leave_out(make()));
    } catch (const NeedsParent&) {
      diagnostics_.refuse(argument.start(),
                          fmt::format("{} works this out for every {}, so it cannot use a local variable",
                                      use.name.text, frame.owner == patches ? "patch" : "agent"));
    }
    if (frame.change)
      diagnostics_.refuse(*frame.change,
                          fmt::format("what {} is given cannot change anything", use.name.text));
    if (const Expression* draw = ranks ? Uses(frame.function).first(effect::draws) : nullptr)
      diagnostics_.refuse(draw->where, "a rank cannot be of a random number",
                          "Keep the number in a variable in one step, and take its rank in the next.");
    statistics_[&use.node] = {
        add_statistic({kind_of_statistic(use.name.text), frame.owner, &frame.function, true})};
  }
  const int number = statistics_.at(&use.node).front();
  if (ranks) {
    Expression own = value_as(argument, types::real);
    return {.value = make().at(use.name.where).inner_about(number, "rank", std::move(own))};
  }
  Maybe distance;
  distance.value = make().kept(
      make().at(use.name.where).inner_about(number, "walking_distance", patch_of(std::move(subject))),
      distance.before);
  distance.has = make().operation(Operator::greater_or_equal, distance.value, make().literal(types::real));
  return distance;
}

}  // namespace myxo::agents
