#include "sim/agents/engine/rule_launcher.hpp"

#include <algorithm>

namespace myxo::agents {
namespace {

// A GPU takes no less time for fewer items than it runs at once. A CPU has no watchdog, so it needs no
// slices.
std::uint64_t least_slice(const RunContext& context) {
  const DeviceInfo& info = context.device.info();
  return info.is_cpu || context.engine == Engine::plain ? UINT64_MAX : info.items_at_once();
}

}  // namespace

RuleLauncher::RuleLauncher(const RunContext& context, WorldState& state, PhaseBuffers& buffers,
                           const FaultLog& faults)
    : context_(context),
      state_(state),
      buffers_(buffers),
      faults_(faults),
      prints_(context),
      slicers_(context.model.rules.size(), Slicer(least_slice(context))) {}

void RuleLauncher::read_parameters() {
  if (params_.update(context_.device, context_.model, context_.parameters))
    std::ranges::for_each(slicers_, &Slicer::start_afresh);
}

void RuleLauncher::add_own_breed(std::vector<NamedArgument>& arguments, int breed) const {
  const bool is_breed = breed >= 0;
  arguments.insert(arguments.end(),
                   {{"bodies", is_breed ? state_.populations[breed].bodies : none_},
                    {"state", is_breed ? state_.populations[breed].state : none_},
                    {"claims", is_breed ? buffers_.claims.claims(breed) : none_},
                    {"life_events", is_breed ? buffers_.breeds[breed].births.life_events() : none_}});
}

// See MoreParameters in launcher.cpp.
void RuleLauncher::add_breed_view(std::vector<NamedArgument>& arguments, int breed) const {
  const BreedBuffers& buffers = buffers_.breeds[breed];
  arguments.insert(arguments.end(), {{"bodies", buffers.index.bodies(), breed},
                                     {"state", buffers.index.state(), breed},
                                     {"starts", buffers.index.starts(), breed},
                                     {"slots", buffers.index.slots(), breed},
                                     {"bins", buffers.index.bins(), breed},
                                     {"life_events", buffers.births.life_events(), breed},
                                     {"sprouts", buffers.births.sprouts(), breed},
                                     {"bids", buffers_.claims.agent_bids(breed), breed},
                                     {"gifts", buffers.gifts.sums(), breed}});
}

void RuleLauncher::launch(RuleId id, Range range, const LaunchInfo& info,
                          std::initializer_list<NamedArgument> extras) {
  const Rule& rule = context_.model.rules[id];
  if (rule.has(effect::claims_patch | effect::requests_patch)) buffers_.claims.clear_patch_bids();
  if (rule.has(effect::reads_head_counts | effect::reads_empty_patches)) buffers_.count_heads();
  if (rule.has(effect::reads_empty_patches)) buffers_.list_empty_patches();
  if (rule.has(effect::assigns_plane)) buffers_.reserve_assignments();
  if (rule.has(effect::prints)) prints_.prepare();

  const Planes& planes = state_.planes;
  const std::span<const std::byte> params = params_.bytes();
  // An argument points at its value, so the kernel sees each change to this.
  LaunchInfo slice = info;
  slice.rule = static_cast<int>(id);
  slice.first_note = faults_.first_note(id);
  std::vector<NamedArgument> offered;
  offered.reserve(64);
  offered = {{"fields", planes.fields},
             {"next_fields", planes.next_fields},
             {"deposits", planes.deposits},
             {"layers", planes.layers},
             {"layer_changes", planes.layer_changes},
             {"walls", planes.walls},
             {"closed", planes.closed},
             {"grid", planes.grid()},
             {"head_counts", buffers_.head_counts},
             {"bids", buffers_.claims.patch_bids()},
             {"globals", state_.globals.buffer()},
             {"pictures", params_.pictures()},
             {"params", params},
             {"faults", faults_.buffer()},
             {"launch", slice},
             {"param_table", params_.table()},
             {"empty_before", buffers_.empty_before},
             {"assignments", buffers_.assignments},
             {"prints", prints_.buffer()}};
  for (const int table : rule.tables) offered.push_back({"table", buffers_.tables[table], table});
  add_own_breed(offered, rule.breed);
  for (const int breed : rule.breed_views) add_breed_view(offered, breed);
  offered.insert(offered.end(), extras);
  const Kernel& kernel = context_.compiled[id].kernel;
  const std::vector<Argument> arguments = kernel.bind(offered);

  // The work items of a measure share out the agents or patches among them. Other rules have an item for
  // each.
  const bool is_measure = rule.role == Rule::Role::measure;
  if (!is_measure && rule.role != Rule::Role::colour) ++changes_;
  const bool by_rows = rule.breed == patches;
  const std::size_t width = !by_rows ? 1 : is_measure ? planes.grid().width : range.x;
  slicers_[id].run(info.count, width, [&](std::uint32_t first, std::uint32_t count, bool timed) {
    slice.first = info.first + first;
    slice.count = count;
    if (!is_measure) (by_rows ? range.y : range.x) = count;
    return kernel.launch_with_list(range, arguments, timed);
  });
  if (rule.has(effect::prints)) prints_.collect(id, state_.step, planes.size().width);
}

void RuleLauncher::run(RuleId id, const LaunchInfo& info) {
  const Rule& rule = context_.model.rules[id];
  Planes& planes = state_.planes;
  launch(id,
         rule.breed == patches       ? Range::plane(planes.grid().width, planes.grid().height)
         : rule.breed == whole_world ? Range{.group_x = 1}
                                     : Range::line(info.count),
         info);
  if (rule.breed >= 0) state_.populations[rule.breed].is_in_bins = false;
  if (rule.has(effect::sets_own_field)) std::swap(planes.fields, planes.next_fields);
  if (rule.has(effect::adds_to_layer | effect::sets_own_layer)) planes.commit_layers();
  if (rule.has(effect::assigns_plane)) buffers_.commit_assignments();
  if (rule.has(effect::adds_to_global)) state_.globals.commit();
}

}  // namespace myxo::agents
