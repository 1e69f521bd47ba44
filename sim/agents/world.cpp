#include "sim/agents/world.hpp"

#include <algorithm>
#include <cmath>

#include "sim/agents/rule_source.hpp"
#include "sim/agents/rules.hpp"

namespace myxo {
namespace {

// A stream of random numbers is a phase and a round of its claims, or one of these and a breed.
enum class Occasion : std::uint8_t { create = 251, set_up, gather, measure, colour };

unsigned stream_of(auto phase, int part) {
  return static_cast<unsigned>(phase) << 8 | static_cast<std::uint8_t>(part);
}

bool is_active(const Phase& phase, const Parameters& parameters) {
  return phase.condition.empty() || parameters.get<bool>(phase.condition) == phase.wanted;
}

Rates rates_of(const Field& field, int index, const Parameters& parameters) {
  const auto get = [&](const char* name) { return parameters.get<double>(field.name + name); };
  const float neighbours = parameters.get<bool>(field.name + ".diffuse4") ? 4 : 8;
  const auto flushed = [](double value) { return value < 1e-36 ? 0 : static_cast<float>(value); };
  return {.keep = flushed(1 - get(".evaporation")),
          .share = flushed(get(".diffusion") / neighbours),
          .corners = neighbours / 4 - 1,
          .neighbours = neighbours,
          .part_of_a_drop = field.deposit_plane < 0 ? 0 : flushed(get(".drop") / int{parts_of_a_drop}),
          .field = index,
          .deposit_plane = field.deposit_plane};
}

}  // namespace

std::uint32_t World::starting_count(const Parameters& parameters, const Breed& breed) {
  if (parameters.at(breed.name + ".count").in_force)
    return parameters.get<std::int64_t>(breed.name + ".count");
  const Size size = parameters.get<Size>("world.size");
  const double count = std::round(parameters.get<double>(breed.name + ".density") * size.width * size.height);
  if (count > most_agents) {
    throw Error::input({}, fmt::format("{}.density comes to {:.0f} agents, and a breed may have {}",
                                       breed.name, count, most_agents));
  }
  return static_cast<std::uint32_t>(count);
}

std::vector<std::uint64_t> World::buffer_sizes(const Setup& setup) {
  const Model& model = setup.model;
  const GroundPlan plan = model.plan(setup.parameters.get<Size>("world.size"));
  std::vector<std::uint64_t> sizes = plan.buffer_sizes();
  for (const Breed& breed : model.breeds) {
    const auto more =
        Population::buffer_sizes(starting_count(setup.parameters, breed), breed.state.size(), plan.size);
    sizes.insert(sizes.end(), more.begin(), more.end());
  }
  for (const auto need : {&Rule::counts_heads, &Rule::makes_claims}) {
    const auto has_need = [&](const Phase& phase) {
      return phase.rule && model.rules[*phase.rule].*need && is_active(phase, setup.parameters);
    };
    if (std::ranges::any_of(model.phases, has_need)) sizes.push_back(plan.cells() * 4);
  }
  return sizes;
}

World::World(const Setup& setup, Size size)
    : ground(setup.device, setup.model.plan(size), setup.engine),
      setup_(setup),
      seed_(setup.parameters.get<std::int64_t>("seed")),
      fault_(setup.device.buffer(sizeof(Fault))) {
  for (const Breed& breed : setup.model.breeds) {
    std::vector<std::uint32_t> first_state(breed.state.size());
    std::ranges::transform(breed.state, first_state.begin(), to_word, &StateVariable::first_value);
    populations.emplace_back(setup.device, ground, first_state);
  }
}

void World::read_parameters() {
  const Parameters& parameters = setup_.parameters;
  params_ = pack_params(setup_.model, parameters);
  rates_.clear();
  for (const Field& field : setup_.model.fields)
    rates_.push_back(rates_of(field, static_cast<int>(rates_.size()), parameters));
  const auto& edges = parameters.get<std::string>("world.edges");
  ground.set_edges(edges == "wrap" || edges == "wrap-x", edges == "wrap" || edges == "wrap-y");
}

Pass World::pass_for(int breed, unsigned stream) const {
  const std::uint32_t count = breed == patches ? 0 : populations[breed].count();
  const std::uint64_t low = combine_hash(combine_hash(combine_hash(0, seed_), step_), stream);
  const std::uint64_t high = combine_hash(low, 0);
  const auto word = [](std::uint64_t bits) { return static_cast<unsigned>(bits); };
  return {seed_, step_, {word(low), word(low >> 32), word(high), word(high >> 32)}, stream, 0, count, count};
}

// A plane that only some phases need is made when one of them first runs.
void World::require_plane(Buffer& plane, std::uint8_t fill) {
  if (plane.empty()) {
    const std::array size{ground.plan().cells() * 4};
    setup_.device.require_memory("this phase", size);
    plane = setup_.device.buffer(size[0]);
  }
  plane.fill(fill);
}

void World::prepare(const Rule& rule) {
  if (rule.makes_claims) require_plane(bids_, 0xFF);
  if (!rule.counts_heads) return;
  require_plane(heads_, 0);
  for (const Population& population : populations) population.count_heads(heads_);
}

void World::launch(RuleId id, const Range& range, const Pass& pass, const auto&... extras) {
  const Rule& rule = setup_.model.rules[id];
  prepare(rule);
  const Buffer none;
  const Population* agents = rule.breed == patches ? nullptr : &populations[rule.breed];
  setup_.kernels[id].launch(range, agents ? agents->bodies() : none, agents ? agents->state() : none,
                            agents ? agents->claims() : none, ground.fields, ground.next_fields,
                            ground.deposits, ground.layers, ground.layer_changes, ground.walls, ground.closed,
                            heads_, bids_, fault_, ground.grid(), pass, std::as_bytes(std::span(params_)),
                            extras...);
}

void World::run(RuleId id, const Pass& pass) {
  const Rule& rule = setup_.model.rules[id];
  const Grid& grid = ground.grid();
  launch(id, rule.breed == patches ? Range::plane(grid.width, grid.height) : Range::line(pass.count), pass);
  if (rule.sets_fields) std::swap(ground.fields, ground.next_fields);
  if (rule.changes_layers) ground.commit_layers();
}

void World::run_phase(RuleId id, unsigned stream) {
  const int number = setup_.model.rules[id].breed;
  run(id, pass_for(number, stream));
  if (number == patches) return;
  const Breed& breed = setup_.model.breeds[number];
  for (int round = 1; round <= breed.rounds && setup_.model.rules[id].makes_claims && breed.settle; ++round) {
    populations[number].judge_claims(bids_);
    id = *breed.settle;
    run(id, pass_for(number, stream + round));
  }
}

void World::set_up_patches() {
  read_parameters();
  if (const auto rule = setup_.model.build_walls) {
    run(*rule, pass_for(patches, stream_of(Occasion::create, patches)));
    if (Tallier(setup_.device).tally(ground.plane({ElementType::uint8})).sum > 0) ground.walls_changed();
  }
  if (const auto rule = setup_.model.set_up_patches)
    run(*rule, pass_for(patches, stream_of(Occasion::set_up, patches)));
}

void World::add_agents(int breed, std::uint32_t count, const Capsule* stroke) {
  read_parameters();
  Population& population = populations[breed];
  const std::uint32_t first = population.count();
  const auto newcomers = [&](Occasion occasion) {
    Pass pass = pass_for(breed, stream_of(occasion, breed));
    pass.first = first;
    pass.count = count;
    return pass;
  };
  population.create(newcomers(Occasion::create));
  if (const auto rule = setup_.model.breeds[breed].set_up) run(*rule, newcomers(Occasion::set_up));
  if (stroke != nullptr) population.gather_in(*stroke, newcomers(Occasion::gather));
}

void World::step(std::uint64_t count) {
  constexpr std::uint64_t steps_between_sorts = 32;
  constexpr std::uint32_t fewest_worth_sorting = 1000;
  read_parameters();
  const std::vector<Phase>& phases = setup_.model.phases;
  for (; count > 0; --count) {
    for (Population& population : populations) {
      const bool is_due = step_ % steps_between_sorts == 0 && population.count() >= fewest_worth_sorting;
      if (is_due && setup_.engine == Engine::tuned) population.sort();
    }
    for (std::size_t i = 0; i < phases.size(); ++i) {
      if (!is_active(phases[i], setup_.parameters)) continue;
      if (const auto rule = phases[i].rule) {
        run_phase(*rule, stream_of(i, 0));
      } else {
        ground.diffuse(rates_, fault_, step_);
      }
    }
    // Looking for faults waits for the device, so it is not done at every step.
    if (++step_ % 128 == 0 || count == 1) check_faults();
  }
}

void World::check_faults() {
  const auto fault = fault_.read_one<Fault>();
  if (fault.kind == fault_none) return;
  fault_.fill(0);
  throw explain_fault(setup_.model, fault);
}

double World::measure(RuleId rule, Tallier& tallier) {
  read_parameters();
  const int breed = setup_.model.rules[rule].breed;
  const Pass pass = pass_for(breed, stream_of(Occasion::measure, breed));
  const auto add_up = [&](const Range& range, const Buffer& tallies) { launch(rule, range, pass, tallies); };
  const Totals totals = breed == patches ? tallier.tally(ground.grid().width, ground.grid().height, add_up)
                                         : tallier.tally(pass.count, 1, add_up);
  check_faults();
  return totals.sum;
}

void World::draw_breed(int breed, const Buffer& palette, const Lens& lens, const Ink& ink,
                       const Buffer& splats) {
  read_parameters();
  const Pass pass = pass_for(breed, stream_of(Occasion::colour, breed));
  launch(setup_.model.breeds[breed].colour, Range::line(pass.count), pass, palette, lens, ink, splats);
}

}  // namespace myxo
