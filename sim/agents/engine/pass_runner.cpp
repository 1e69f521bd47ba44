#include "sim/agents/engine/pass_runner.hpp"

#include <algorithm>
#include <cmath>

namespace myxo::agents {
namespace {

Rates rates_of(const PlaneInfo& field, const Parameters& parameters) {
  const auto get = [&](const char* name) { return parameters.get<double>(field.name + name); };
  const float neighbours = parameters.get<bool>(field.name + ".diffuse4") ? 4 : 8;
  const auto flushed = [](double value) { return value < 1e-36 ? 0 : static_cast<float>(value); };
  return {.keep = flushed(1 - get(".evaporation")),
          .share = flushed(get(".diffusion") / neighbours),
          .corners = neighbours / 4 - 1,
          .neighbours = neighbours,
          .part_of_a_drop = field.deposit_plane < 0 ? 0 : flushed(get(".drop") / int{parts_of_a_drop}),
          .field = field.index,
          .deposit_plane = field.deposit_plane};
}

}  // namespace

PassRunner::PassRunner(const RunContext& context, EngineKernels& kernels, WorldState& state, FaultLog& faults,
                       Tallier& tallier)
    : context_(context),
      model_(context.model),
      state_(state),
      faults_(faults),
      tallier_(tallier),
      buffers_(kernels, state, context.model),
      launcher_(context, state, buffers_, faults.buffer()),
      diffusion_(context.device, state.planes, diffuser_for(context.device.info(), context.engine)) {}

void PassRunner::read_parameters() {
  launcher_.read_parameters();
  rates_.clear();
  for (const PlaneInfo& field : model_.planes.fields())
    rates_.push_back(rates_of(field, context_.parameters));
  const auto& edges = context_.parameters.get<std::string>("world.edges");
  state_.planes.set_edges(edges == "wrap" || edges == "wrap-x", edges == "wrap" || edges == "wrap-y");
}

void PassRunner::run(std::span<const Pass> passes) {
  for (const Pass& each : passes) std::visit([this](const auto& one) { run_pass(one); }, each);
}

void PassRunner::run_pass(const pass::SortByTile& sort) {
  state_.populations[sort.breed].sort_if_disordered();
}

void PassRunner::run_pass(const pass::PublishValues& values) {
  KnownMeasures known;
  publish(values, known);
}

void PassRunner::run_pass(const pass::ReserveClaims& claims) {
  buffers_.claims.reserve_claims(claims.breed);
}

void PassRunner::run_pass(const pass::PrepareBreed& preparation) {
  const auto& [breed, access, runs] = preparation;
  BreedBuffers& buffers = buffers_.breeds[breed];
  buffers.index.update(access, runs);
  if (access.claims) buffers_.claims.clear_agent_bids(breed);
  if (access.gives) buffers.gifts.clear();
  buffers.births.clear_requests(access);
}

void PassRunner::run_pass(const pass::RunRule& rule) {
  launcher_.run(rule.rule, state_.launch_over(model_.rules[rule.rule].breed, rule.stream));
  if (rule.resolves_patch_claims) buffers_.claims.note_patch_bids_clear();
}

void PassRunner::run_pass(const pass::ResolvePatchClaims& claims) {
  buffers_.claims.resolve_patch_claims(claims.claimant);
}

void PassRunner::run_pass(const pass::ResolveAgentClaims& claims) {
  buffers_.claims.resolve_agent_claims(claims.claimant, claims.target);
}

void PassRunner::run_pass(const pass::DeliverGifts& gifts) {
  buffers_.breeds[gifts.breed].gifts.deliver();
}

void PassRunner::run_pass(const pass::CountBirthsAndDeaths& count) {
  buffers_.breeds[count.breed].births.count_requests(count.access);
}

void PassRunner::run_pass(const pass::AddNewborns& newborns) {
  Births& births = buffers_.breeds[newborns.breed].births;
  if (births.births() == 0) return;
  check_births(newborns.breed);
  births.add_newborns(state_.launch_over(newborns.breed, newborns.stream));
}

void PassRunner::run_pass(const pass::SetUpNewborns& newborns) {
  const int breed = model_.rules[newborns.rule].breed;
  LaunchInfo launch = state_.launch_over(breed, newborns.stream);
  launch.count = buffers_.breeds[breed].births.births();
  launch.first = launch.population - launch.count;
  if (launch.count > 0) set_up_agents(newborns.rule, launch);
}

void PassRunner::run_pass(const pass::RemoveDead& dead) {
  buffers_.breeds[dead.breed].births.remove_dead();
}

void PassRunner::run_pass(const pass::Diffuse& /*diffuse*/) {
  ++diffusions_;
  diffusion_.step(rates_, faults_.buffer(), state_.step);
}

void PassRunner::check_births(int breed) const {
  const Breed& declared = model_.breeds[breed];
  const std::string name = declared.name + ".limit";
  auto limit = static_cast<std::uint64_t>(context_.parameters.get<std::int64_t>(name));
  // The default is low enough to stop a population that explodes before each step takes very long.
  const std::uint64_t usual =
      std::max<std::uint64_t>(starting_count(context_.parameters, declared), state_.planes.cells());
  if (limit == 0) limit = std::clamp<std::uint64_t>(4 * usual, 1'000'000, most_agents);
  const Births& births = buffers_.breeds[breed].births;
  const std::uint32_t survivors = state_.populations[breed].count() - births.deaths();
  if (survivors + births.births() <= limit) return;
  throw Error::input({},
                     fmt::format("{} births in step {} would take {} from {} agents past its limit of {}",
                                 births.births(), state_.step, declared.name, survivors, limit),
                     fmt::format("Let fewer be born, or raise {}.", name));
}

void PassRunner::publish(const pass::PublishValues& values, KnownMeasures& known) {
  for (const std::size_t number : values.measures)
    state_.globals.publish_measure(number, measure(number, known));
  if (values.counts) state_.globals.publish_counts(state_.counts());
}

void PassRunner::prepare(RuleId rule, KnownMeasures& known) {
  for (const Pass& each : plan_preparation(model_, rule)) {
    const auto* values = std::get_if<pass::PublishValues>(&each);
    values != nullptr ? publish(*values, known) : run({&each, 1});
  }
}

void PassRunner::set_up_agents(RuleId rule, const LaunchInfo& launch) {
  run(plan_preparation(model_, rule));
  launcher_.run(rule, launch);
}

void PassRunner::paint(RuleId rule, const Range& range, const LaunchInfo& launch,
                       std::initializer_list<NamedArgument> extras) {
  run(plan_preparation(model_, rule));
  launcher_.launch(rule, range, launch, extras);
}

double PassRunner::measure(std::size_t number, KnownMeasures& known) {
  if (const auto found = known.find(number); found != known.end()) return found->second;
  const RuleId id = model_.measures[number].second;
  const Rule& rule = model_.rules[id];
  prepare(id, known);
  const LaunchInfo launch = state_.launch_over(rule.breed, RandomStream::of(Purpose::measure, rule.breed));
  if (rule.breed >= 0 && launch.count == 0 && rule.reads_population) {
    faults_.warn({model_.text.file(), rule.line},
                 fmt::format("{} looks like a mean, and is 0 while there are no agents, as it is a sum over "
                             "them. For it to have no value then, sum in one measure, and divide that by "
                             "count_of in another.",
                             rule.function));
  }
  const auto add_up = [&](const Range& range, const Buffer& tallies) {
    launcher_.launch(id, range, launch, {{"tallies", tallies}});
  };
  if (rule.breed == whole_world) launcher_.run(id, launch);
  const Size size = state_.planes.size();
  const double sum = rule.breed == whole_world ? state_.globals.measured()
                     : rule.breed == patches   ? tallier_.tally(size.width, size.height, add_up).sum
                                               : tallier_.tally(launch.count, 1, add_up).sum;
  faults_.read();
  const std::optional<Fault> fault = faults_.take_fault(faults_of_measures);
  if (fault && !fault->is_undefined_value()) throw fault->explain(model_);
  return known[number] = fault ? NAN : sum;
}

const Buffer& PassRunner::count_heads() {
  buffers_.count_heads();
  return buffers_.head_counts;
}

}  // namespace myxo::agents
