#include "sim/agents/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "sim/fields/histogram.hpp"

namespace myxo::agents {

std::vector<AgentStatistics::Reading> AgentStatistics::readings(Cache& cache) {
  std::vector<Reading> all;
  for (const NamedMeasure& measure : model_.code->measures) {
    const auto value = [this, &cache, &measure]() -> const StatisticValue& {
      return world_->runner().statistic(measure.statistic, cache.statistics);
    };
    const Statistic& statistic = model_.code->statistics[measure.statistic];
    if (statistic.kind != Statistic::Kind::histogram)
      all.push_back({measure.name, [value] { return value().number; }});
    // A table has a column for each bin of a histogram.
    for (int bin = 0; statistic.kind == Statistic::Kind::histogram && bin < statistic.constant; ++bin) {
      all.push_back({fmt::format("{}.{}", measure.name, bin), [value, bin] {
                       const std::vector<std::uint64_t>& counts = value().histogram.counts;
                       return counts.empty() ? NAN : static_cast<double>(counts[bin]);
                     }});
    }
  }
  for (std::size_t i = 0; i < model_.globals.size(); ++i) {
    all.push_back({model_.globals[i].name, [this, &cache, i] {
                     if (cache.globals.empty()) cache.globals = world_->state.globals.words();
                     return from_word(cache.globals[i], model_.globals[i]);
                   }});
  }
  for (std::size_t i = 0; i < model_.breeds.size(); ++i)
    all.push_back(
        {model_.breeds[i].name + ".count", [this, i] { return world_->state.populations[i].count(); }});
  for (const PlaneInfo& plane : model_.planes.visible()) {
    const auto totals = [this, &cache, &plane] {
      if (!cache.planes.contains(&plane))
        cache.planes[&plane] = world_->tallier.tally(world_->state.planes.plane(plane));
      return cache.planes[&plane];
    };
    all.push_back({plane.name + ".total", [totals] { return totals().sum; }});
    if (plane.kind != PlaneKind::field) continue;
    all.push_back({plane.name + ".min", [totals] { return totals().least; }});
    all.push_back({plane.name + ".mean", [this, totals] {
                     const Size size = world_->state.planes.size();
                     return totals().sum / size.width / size.height;
                   }});
    all.push_back({plane.name + ".max", [totals] { return totals().most; }});
  }
  return all;
}

std::vector<Measure> AgentStatistics::measures() {
  Cache cache;
  std::vector<Measure> all;
  for (const Reading& reading : readings(cache)) all.push_back({reading.name, reading.value()});
  return all;
}

std::vector<std::string> AgentStatistics::measure_names() {
  Cache cache;
  std::vector<std::string> names;
  for (const Reading& reading : readings(cache)) names.push_back(reading.name);
  return names;
}

std::optional<double> AgentStatistics::measure(const std::string& name) {
  Cache cache;
  const std::vector<Reading> all = readings(cache);
  const auto found = std::ranges::find(all, name, &Reading::name);
  return found != all.end() ? std::optional(found->value()) : std::nullopt;
}

std::vector<std::string> AgentStatistics::histogram_names() const {
  std::vector<std::string> names;
  for (const NamedMeasure& measure : model_.code->measures) {
    if (model_.code->statistics[measure.statistic].kind == Statistic::Kind::histogram)
      names.push_back(measure.name);
  }
  std::ranges::copy(model_.planes.visible_names(), std::back_inserter(names));
  std::erase(names, model_.planes.walls().name);
  return names;
}

Histogram AgentStatistics::histogram(const std::string& name) {
  for (const NamedMeasure& measure : model_.code->measures) {
    KnownStatistics known;
    if (measure.name == name && model_.code->statistics[measure.statistic].kind == Statistic::Kind::histogram)
      return world_->runner().statistic(measure.statistic, known).histogram;
  }
  const PlaneInfo* plane = model_.planes.find(name);
  if (plane == nullptr || plane->kind == PlaneKind::walls)
    throw Error::input({}, fmt::format("there is no field or layer '{}'", name),
                       suggest(name, histogram_names()));
  return histogram_of(device_, world_->tallier, world_->state.planes.plane(*plane));
}

}  // namespace myxo::agents
