// The words `convolve` and `weighted_mean`, which the engine works out for all patches at once.

#include <fmt/core.h>

#include "sim/agents/language/check/checker.hpp"
#include "sim/agents/language/kernel_types.h"
#include "sim/agents/language/tree/uses.hpp"

namespace myxo::agents {
namespace {

constexpr int most_convolutions_of_a_loop = 64;

void add_names(const Node& node, std::vector<const Token*>& names) {
  if (node.is(Syntax::name)) names.push_back(&node.token);
  for (const Node& part : node.parts) add_names(part, names);
}

}  // namespace

// Returns the counter of a loop with constant ends that the arguments use, if they use one.
std::optional<Checker::Counter> Checker::counter_in(const Use& use) const {
  std::vector<const Token*> names;
  for (const Node& argument : use.arguments) add_names(argument, names);
  for (const Token* name : names) {
    for (const Frame* frame = frame_; frame != nullptr; frame = frame->parent) {
      for (const auto& scope : frame->scopes) {
        const auto local = scope.find(name->text);
        if (local != scope.end() && counters_.contains(local->second)) return counters_.at(local->second);
      }
    }
  }
  return std::nullopt;
}

// The statistic's function answers one of the questions of kernel_types.h, about one turn of the loop.
int Checker::make_convolution(const Use& use, const std::optional<Counter>& counter) {
  const std::string& word = use.name.text;
  Frame& outer = *frame_;
  Frame frame(*this, outer.function.name, use.name.where, whole_world, &outer);
  frame.is_statistic = true;
  frame.function.result = types::real;
  const Expression turn =
      make().variable(frame.add_parameter({counter ? counter->name : "turn ", types::integer, false, true}));
  const Expression question = make().variable(frame.add_parameter({"question ", types::integer}));
  const Variable& offset = frame.add_parameter({"offset ", space_.vector, false, true});
  std::vector<Statement> body = list_of(statement_of(make().assign(
      turn, make().operation(Operator::add, turn, make().whole(counter ? counter->first : 0)))));
  const auto answer = [&](int asked, Expression given) {
    Statement leave{Statement::Kind::leave, list_of(make().convert(std::move(given), types::real))};
    body.push_back(
        asked == asks_weight
            ? std::move(leave)
            : if_then(make().operation(Operator::equal, question, make().whole(asked)), std::move(leave)));
  };
  try {
    answer(asks_field, make().convert(value_as(use.arguments[0], types::field), types::integer));
    answer(asks_radius, value_as(use.arguments[1], types::real));
    frame.scopes.front()["offset"] = &offset;
    answer(asks_weight, value_as(use.arguments[2], types::real));
  } catch (const NeedsParent&) {
    diagnostics_.refuse(
        use.name.where,
        fmt::format("{} is worked out for all patches at once, so its arguments cannot use a local variable "
                    "or a value of this patch",
                    word),
        "They may use parameters, `offset`, and the counter of one loop such as: for k in 0..<3");
  }
  frame.function.body = block_of(std::move(body));
  // The engine works the weights out again only when a parameter changes, so they may depend on nothing else.
  if (const Expression* reading = first_reading_of_the_world(frame.function))
    diagnostics_.refuse(
        reading->where,
        fmt::format("the field, the radius and the weights of {} can depend only on parameters", word));
  return add_statistic(
      {.kind = word == "convolve" ? Statistic::Kind::convolution : Statistic::Kind::weighted_mean,
       .function = &frame.function,
       .constant = counter ? static_cast<double>(counter->count) : 1});
}

Expression Checker::convolution(const Use& use) {
  if (use.arguments.size() != 3)
    diagnostics_.refuse(
        use.name.where, fmt::format("{} takes a field, a radius and a weight", use.name.text),
        fmt::format("Write, for example, {}(heat, 10, exp(-length(offset) / 3)).", use.name.text));
  Expression patch = patch_of(subject_of(use));
  const std::optional<Counter> counter = counter_in(use);
  if (counter && counter->count > most_convolutions_of_a_loop)
    diagnostics_.refuse(use.name.where, fmt::format("a loop may make {} convolutions, and this makes {}",
                                                    most_convolutions_of_a_loop, counter->count));
  if (!statistics_.contains(&use.node)) statistics_[&use.node] = {make_convolution(use, counter)};
  make().at(use.name.where);
  Expression turn =
      counter ? make().operation(Operator::subtract, make().variable(*find_local(counter->name, *frame_)),
                                 make().whole(counter->first))
              : make().whole(0);
  return make().inner_about(statistics_.at(&use.node).front(), "convolution", std::move(turn),
                            std::move(patch));
}

}  // namespace myxo::agents
