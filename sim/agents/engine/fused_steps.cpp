#include "sim/agents/engine/fused_steps.hpp"

#include <algorithm>

#include "sim/agents/language/tree/uses.hpp"

namespace myxo::agents {

bool FusedSteps::suits(const Model& model, const Rule& rule) {
  constexpr std::uint32_t allowed = effect::sets_own_field | effect::draws | effect::reads_param_table;
  constexpr int most_fields = 4;
  constexpr std::uint64_t largest_rule = 600;
  return rule.breed == patches && rule.has(effect::sets_own_field) && !rule.has(~allowed) &&
         model.planes.count(PlaneKind::field) <= most_fields &&
         inlined_counts(*rule.function).expressions <= largest_rule;
}

bool FusedSteps::try_steps(const pass::RunRule& phase, std::span<const Rates> rates, bool waits) {
  constexpr std::size_t items = std::size_t{tile_items} * tile_items;
  const LocalMemory rims = LocalMemory::fixed(4 * sizeof(glm::vec4) * items);
  Device& device = context_.device;
  if (has_given_up_ || device.info().local_memory < rims.fixed_bytes) return false;
  const Kernel* kernel = kernels_.find(phase.rule, waits);
  if (kernel == nullptr || kernel->largest_work_group() < items) return false;

  device.resize(has_failed_, sizeof(std::uint32_t));
  if (!std::ranges::equal(std::as_bytes(rates), std::as_bytes(std::span(written_rates_)))) {
    written_rates_.assign(rates.begin(), rates.end());
    rates_ = device.buffer_of(written_rates_);
  }
  const auto items_along = [](int cells) {
    return static_cast<std::size_t>((cells + tile_span - 1) / tile_span) * tile_items;
  };
  const Size size = state_.planes.size();
  const LaunchInfo info = state_.launch_over(patches, phase.stream);
  kernel->launch_with_list({items_along(size.width), items_along(size.height), tile_items, tile_items},
                           launcher_.bind(*kernel, phase.rule, info,
                                          {{"rates", rates_}, {"rims", rims}, {"has_failed", has_failed_}}));
  has_given_up_ = has_failed_.read_one<std::uint32_t>() != 0;
  if (!has_given_up_) std::swap(state_.planes.fields, state_.planes.next_fields);
  return !has_given_up_;
}

}  // namespace myxo::agents
