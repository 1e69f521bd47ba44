#include "sim/agents/engine/world.hpp"

#include <algorithm>
#include <cmath>

namespace myxo::agents {
namespace {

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

// As many items as a card runs at once, since fewer would take no less time. A CPU has no watchdog.
std::uint64_t least_slice(const World::Setup& setup) {
  const DeviceInfo& info = setup.device.info();
  return info.is_cpu || setup.engine == Engine::plain ? UINT64_MAX : info.items_at_once();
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
  for (const auto need : {&Rule::counts_heads, &Rule::claims_patches}) {
    const auto has_need = [&](const Phase& phase) {
      return phase.rule && model.rules[*phase.rule].*need && phase.is_active(setup.parameters);
    };
    if (std::ranges::any_of(model.phases, has_need)) sizes.push_back(plan.cells() * 4);
  }
  return sizes;
}

World::World(const Setup& setup, Size size)
    : ground(setup.device, setup.model.plan(size), diffuser_for(setup.device.info(), setup.engine)),
      globals(setup.device, setup.model),
      tallier(setup.device),
      setup_(setup),
      seed_(setup.parameters.get<std::int64_t>("seed")),
      slicers_(setup.model.rules.size(), Slicer(least_slice(setup))),
      faults_(setup.device, setup.model, setup.warnings) {
  for (const Breed& breed : setup.model.breeds) {
    Population& population = populations.emplace_back(setup.device, ground, initial_words(breed.state));
    crowds_.emplace_back(setup.device, population, ground, types_of(breed.state));
  }
}

void World::read_parameters() {
  const Parameters& parameters = setup_.parameters;
  if (params_.update(setup_.device, setup_.model, parameters))
    std::ranges::for_each(slicers_, &Slicer::start_afresh);
  rates_.clear();
  for (const Field& field : setup_.model.fields)
    rates_.push_back(rates_of(field, static_cast<int>(rates_.size()), parameters));
  const auto& edges = parameters.get<std::string>("world.edges");
  ground.set_edges(edges == "wrap" || edges == "wrap-x", edges == "wrap" || edges == "wrap-y");
}

LaunchInfo World::pass_for(int breed, unsigned stream, std::uint64_t salt) const {
  const std::uint32_t agents = breed >= 0 ? populations[breed].count() : 0;
  const std::uint32_t count = breed == patches ? ground.grid().height : breed == whole_world ? 1 : agents;
  const std::uint64_t seed = salt == 0 ? seed_ : combine_hash(seed_, salt);
  const std::uint64_t low = combine_hash(combine_hash(combine_hash(0, seed), step_), stream);
  const std::uint64_t high = combine_hash(low, 0);
  const auto word = [](std::uint64_t bits) { return static_cast<unsigned>(bits); };
  return {seed, step_, {word(low), word(low >> 32), word(high), word(high >> 32)}, stream, 0, count, agents};
}

void World::set_up_patches() {
  read_parameters();
  if (const auto rule = setup_.model.set_up_world) run_phase(*rule, stream_of(Occasion::set_up, whole_world));
  if (const auto rule = setup_.model.build_walls) {
    run_phase(*rule, stream_of(Occasion::create, patches));
    if (tallier.tally(ground.plane({ElementType::uint8})).sum > 0) ground.walls_changed();
  }
  if (const auto rule = setup_.model.set_up_patches) run_phase(*rule, stream_of(Occasion::set_up, patches));
}

void World::add_agents(int breed, std::uint32_t count, const Capsule* stroke) {
  read_parameters();
  const Breed& kind = setup_.model.breeds[breed];
  Population& population = populations[breed];
  const std::uint32_t first = population.count();
  const auto newcomers = [&](Occasion occasion) {
    LaunchInfo pass = pass_for(breed, stream_of(occasion, breed));
    pass.first = first;
    pass.count = count;
    return pass;
  };
  const bool apart = stroke == nullptr && setup_.parameters.get<bool>(kind.name + ".apart");
  if (apart) count_heads();
  population.create(newcomers(Occasion::create));
  // A brush gathers its agents under the stroke afterwards.
  if (!apart && stroke == nullptr && !population.leave_walls(newcomers(Occasion::gather))) {
    throw Error::input(
        {}, fmt::format("the agents of {} have nowhere to start, as every patch is a wall", kind.name));
  }
  if (const std::uint32_t room = apart ? population.set_apart(newcomers(Occasion::gather), heads_) : count;
      room < count) {
    throw Error::input(
        {},
        fmt::format("{} agents of {} are to start apart, and {} patches are free", count, kind.name, room),
        "Start with fewer, or make the world larger.");
  }
  if (kind.set_up) {
    open_phase({*kind.set_up});
    run(*kind.set_up, newcomers(Occasion::set_up));
  }
  if (stroke != nullptr) population.gather_in(*stroke, newcomers(Occasion::gather));
}

void World::load_agents(int breed, const HostAgents& agents) {
  populations[breed].replace(agents);
  if (ground.grid().has_walls == 0) return;
  const std::vector<double> walls = Planes::read(ground.plane({ElementType::uint8}));
  const auto walled_in = std::ranges::count_if(agents.bodies, [&](const Body& body) {
    return walls[(std::size_t{body.y >> 16} * ground.grid().width) + (body.x >> 16)] != 0;
  });
  if (walled_in > 0)
    faults_.warn({}, fmt::format("the table of {} puts {} of its agents inside a wall",
                                 setup_.model.breeds[breed].name, walled_in));
}

bool World::only_diffuses() const {
  int diffusions = 0;
  for (const Phase& phase : setup_.model.phases) {
    if (!phase.is_active(setup_.parameters)) continue;
    if (!phase.rule) ++diffusions;
    const int breed = phase.rule ? setup_.model.rules[*phase.rule].breed : patches;
    if (phase.rule && (breed < 0 || populations[breed].count() > 0)) return false;
  }
  return diffusions == 1;
}

void World::take_step() {
  for (Population& population : populations) {
    if (setup_.engine == Engine::tuned) population.keep_tidy();
  }
  const std::vector<Phase>& phases = setup_.model.phases;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    if (!phases[i].is_active(setup_.parameters)) continue;
    if (const auto rule = phases[i].rule) {
      run_phase(*rule, stream_of(i, 0));
    } else {
      has_changed_ = true;
      ground.diffuse(rates_, faults_.buffer(), step_);
    }
  }
}

void World::change(const std::function<void()>& work) {
  if (breakdown_) throw Error(*breakdown_);
  has_changed_ = false;
  try {
    work();
  } catch (const Error& error) {
    if (has_changed_) {
      break_down(Error::input(
          {}, fmt::format("the run stopped in the middle of a step, so it needs a reset or a rewind: {}",
                          error.what())));
    }
    throw;
  }
}

void World::step(std::uint64_t count) {
  // Looking for faults waits for the device, so it is not done at every step.
  constexpr std::uint64_t steps_between_looks = 128;
  read_parameters();
  const bool can_halt = setup_.model.can_halt(setup_.parameters);
  for (const std::uint64_t first = step_; count > 0;) {
    // The first step takes in whatever a button has deposited.
    const bool may_have_deposits = step_ == first && ground.plan().deposit_planes > 0;
    const bool fuses = count >= fused_steps && !may_have_deposits && !can_halt && ground.gains_by_leaping() &&
                       only_diffuses();
    change([&] { fuses ? ground.leap(rates_, faults_.buffer(), step_) : take_step(); });
    const std::uint64_t taken = fuses ? fused_steps : 1;
    step_ += taken;
    count -= taken;
    presses_ = 0;
    halted_ = can_halt && globals.take_halt();
    if (step_ % steps_between_looks < taken || count == 0 || can_halt || faults_.has_fault(faults_of_run))
      check_faults();
    if (halted_) return;
  }
}

void World::press(RuleId button) {
  read_parameters();
  change([&] { run_phase(button, stream_of(Occasion::press, 0), ++presses_); });
  halted_ = globals.take_halt();
  check_faults();
}

void World::check_faults(unsigned excused) {
  faults_.read(excused);
  if (const std::optional<Fault> fault = faults_.take_fault(faults_of_run)) {
    has_met_fault_ = true;
    throw fault->explain(setup_.model);
  }
  if (const std::optional<Fault> fault = faults_.take_fault(faults_of_colours))
    throw fault->explain(setup_.model);
}

Damage World::damage() const {
  return breakdown_ ? Damage::unfinished_step : has_met_fault_ ? Damage::stand_in_values : Damage::none;
}

double World::measure(std::size_t number, KnownMeasures& known) {
  if (const auto found = known.find(number); found != known.end()) return found->second;
  read_parameters();
  const RuleId rule = setup_.model.measures[number].second;
  open_phase({rule}, &known);
  const int breed = setup_.model.rules[rule].breed;
  const LaunchInfo pass = pass_for(breed, stream_of(Occasion::measure, breed));
  const auto add_up = [&](const Range& range, const Buffer& tallies) {
    launch(rule, range, pass, {tallies});
  };
  if (const Rule& own = setup_.model.rules[rule]; breed >= 0 && pass.count == 0 && own.reads_population) {
    faults_.warn({setup_.model.text.file(), own.line},
                 fmt::format("{} looks like a mean, and is 0 while there are no agents, as it is a sum over "
                             "them. For it to have no value then, sum in one measure, and divide that by "
                             "count_of in another.",
                             own.function));
  }
  if (breed == whole_world) run(rule, pass);
  const double sum = breed == whole_world ? globals.measured()
                     : breed == patches ? tallier.tally(ground.grid().width, ground.grid().height, add_up).sum
                                        : tallier.tally(pass.count, 1, add_up).sum;
  faults_.read();
  const std::optional<Fault> fault = faults_.take_fault(faults_of_measures);
  if (fault && !fault->is_undefined_value()) throw fault->explain(setup_.model);
  return known[number] = fault ? NAN : sum;
}

void World::draw_breed(int breed, const Buffer& palette, const ViewTransform& view, const AgentStyle& style,
                       const Buffer& splats) {
  read_parameters();
  const RuleId rule = setup_.model.breeds[breed].colour;
  open_phase({rule});
  const LaunchInfo pass = pass_for(breed, stream_of(Occasion::colour, breed));
  launch(rule, Range::line(pass.count), pass, {palette, view, style, splats});
}

void World::draw_patches(const Buffer& palette, const ViewTransform& view, bool is_smooth, const Buffer& light) {
  read_parameters();
  const RuleId rule = setup_.model.patch_colour.value();
  open_phase({rule});
  LaunchInfo pass = pass_for(patches, stream_of(Occasion::colour, patches));
  pass.count = view.height;
  launch(rule, Range::plane(view.width, view.height), pass, {palette, view, is_smooth ? 1 : 0, light});
}

}  // namespace myxo::agents
