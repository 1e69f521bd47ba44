#include "sim/agents/engine/statistic_runner.hpp"

#include <bit>
#include <cmath>

namespace myxo::agents {
namespace {

double sorted_value(const Buffer& keys, std::size_t index) {
  const auto key = keys.read_one<std::uint32_t>(index);
  return std::bit_cast<float>(key >> 31 != 0 ? key & 0x7FFFFFFFU : ~key);
}

}  // namespace

std::uint64_t StatisticRunner::member_count(int owner) const {
  return owner == patches ? state_.planes.size().cells() : state_.populations[owner].count();
}

Totals StatisticRunner::tally_members(RuleId id, Buffer& samples) {
  const Rule& rule = context_.model.rules[id];
  const LaunchInfo launch = state_.launch_over(rule.breed, RandomStream::of(Purpose::measure, rule.breed));
  if (rule.breed == whole_world) {
    launcher_.run(id, launch);
    return {.sum = rule.function->result == types::real
                       ? state_.globals.measured<float>()
                       : static_cast<double>(state_.globals.measured<std::int32_t>())};
  }
  if (rule.breed >= 0 && launch.count == 0 && rule.has(effect::reads_population)) {
    faults_.warn(context_.model.place_of({rule.where.file, rule.where.line}),
                 fmt::format("{} looks like a mean, and is 0 while there are no agents, as it is a sum over "
                             "them. For it to have no value "
                             "then, sum in one measure, and divide that by count_of in another.",
                             rule.name));
  }
  if (rule.keeps_samples) {
    if (member_count(rule.breed) > most_agents)
      throw Error::input(context_.model.place_of(rule.where),
                         "this statistic is for worlds of up to 2 billion patches");
    context_.device.reserve(samples, sizeof(std::uint32_t) * member_count(rule.breed));
  }
  const auto add_up = [&](const Range& range, const Buffer& tallies) {
    launcher_.launch(id, range, launch, {{"tallies", tallies}, {"samples", samples}});
  };
  const Range cells = each_cell_of(state_.planes.size());
  return rule.breed == patches ? tallier_.tally(cells.x, cells.y, add_up)
                               : tallier_.tally(launch.count, 1, add_up);
}

StatisticValue StatisticRunner::run(int number, std::span<const double> arguments) {
  using enum Statistic::Kind;
  const Statistic& statistic = context_.model.code->statistics[number];
  if (statistic.kind == constant) return {statistic.constant};
  if (statistic.is_convolution()) {
    convolutions_.run(number);
    return {};
  }
  Buffer& samples = statistic.kind == rank ? buffers_.tables[number] : samples_;
  const Totals totals = tally_members(context_.model.statistic_rules[number].value(), samples);
  faults_.read();
  const std::optional<Fault> fault = faults_.take_fault(faults_of_measures);
  if (fault && (!fault->is_undefined_value() || statistic.kind >= rank)) throw fault->explain(context_);
  if (fault) return {NAN};

  const auto members = static_cast<double>(totals.hash);
  if (statistic.kind == value || statistic.kind == sum) return {totals.sum};
  if (statistic.kind == count) return {members};
  if (statistic.kind <= max)
    return {members == 0             ? NAN
            : statistic.kind == mean ? totals.sum / members
            : statistic.kind == min  ? totals.least
                                     : totals.most};
  if (statistic.kind == walking_distance) {
    distances_[number].update(context_.device, state_.planes, samples, buffers_.tables[number]);
    return {members};
  }
  if (!sorting_)
    sorting_ = std::make_unique<Sorting>(Sorting{
        Sorter(context_.device), KernelSet(context_.device.compile("sim/agents/engine/statistics.cl"))});
  // Those that are left out have the highest key, so they come last.
  sorting_->sorter.run(samples, member_count(statistic.owner));
  return from_sorted(statistic, {samples, static_cast<std::uint32_t>(totals.hash), totals.sum}, arguments);
}

template <class... Values>
double StatisticRunner::sum_over(const char* kernel, const Sorted& sorted, const Values&... values) {
  return tallier_
      .tally(sorted.count, 1,
             [&](const Range& range, const Buffer& tallies) {
               sorting_->kernels[kernel].launch(range, sorted.keys, sorted.count, values..., tallies);
             })
      .sum;
}

StatisticValue StatisticRunner::from_sorted(const Statistic& statistic, const Sorted& sorted,
                                            std::span<const double> arguments) {
  using enum Statistic::Kind;
  const double members = sorted.count;
  if (statistic.kind == rank) return {members};
  if (statistic.kind == histogram)
    return {members, histogram_of(statistic, sorted, arguments[0], arguments[1])};
  if (sorted.count == 0) return {NAN};
  if (statistic.kind == quantile) {
    if (std::isnan(arguments[0]) || arguments[0] < 0 || arguments[0] > 1) return {NAN};
    const double place = arguments[0] * (members - 1);
    const double below = sorted_value(sorted.keys, static_cast<std::size_t>(place));
    return {below + ((sorted_value(sorted.keys, static_cast<std::size_t>(std::ceil(place))) - below) *
                     (place - std::floor(place)))};
  }
  // Scaling by a power of two is exact, and keeps the terms from overflowing or vanishing.
  const double largest =
      std::max({-sorted_value(sorted.keys, 0), sorted_value(sorted.keys, sorted.count - 1), 1e-30});
  const float scale = std::ldexp(1.0F, -std::min(std::ilogb(largest), 120));
  if (statistic.kind == gini) {
    if (sorted.sum <= 0) return {largest == 1e-30 ? 0 : NAN};
    return {sum_over("sum_differences", sorted, scale) / scale / (members * sorted.sum)};
  }
  if (sorted.count == 1) return {NAN};
  // The distances are from a float near the mean, and the rest of the way is made up for here.
  const auto centre = static_cast<float>(sorted.sum / members);
  const double excess = (sorted.sum / members) - centre;
  const double squares = sum_over("sum_squared_distances", sorted, centre, scale) / scale / scale;
  return {std::sqrt(std::max(0.0, squares - (members * excess * excess)) / (members - 1))};
}

// A bin holds its lower edge, and the last holds its upper edge too.
Histogram StatisticRunner::histogram_of(const Statistic& statistic, const Sorted& sorted, double low,
                                        double high) {
  Histogram histogram{low, high, false, statistic.owner == patches ? "patches" : "agents"};
  if (!(low < high)) return histogram;
  const auto bins = static_cast<std::uint32_t>(statistic.constant);
  std::vector<float> edges(bins + 1, std::nextafter(static_cast<float>(high), INFINITY));
  for (std::uint32_t i = 0; i < bins; ++i) edges[i] = static_cast<float>(low + ((high - low) * i / bins));
  const Buffer buffer = context_.device.buffer_of(edges);
  sorting_->kernels["count_below_edges"].launch(Range::line(bins + 1), sorted.keys, sorted.count, buffer,
                                                bins + 1);
  const auto below = buffer.read<std::uint32_t>(bins + 1);
  for (std::uint32_t i = 0; i < bins; ++i) histogram.counts.push_back(below[i + 1] - below[i]);
  return histogram;
}

}  // namespace myxo::agents
