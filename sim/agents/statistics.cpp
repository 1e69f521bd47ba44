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
                     return totals().sum / size.width / size.rows();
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

std::vector<std::string> AgentStatistics::curve_names() const {
  std::vector<std::string> names(model_.code->curves.size());
  std::ranges::transform(model_.code->curves, names.begin(), &CurveCode::name);
  return names;
}

Curve AgentStatistics::curve(const std::string& name, const Parameters& values) {
  const std::vector<CurveCode>& curves = model_.code->curves;
  const auto found = std::ranges::find(curves, name, &CurveCode::name);
  if (found == curves.end())
    throw Error::input({}, fmt::format("there is no curve '{}'", name), suggest(name, curve_names()));
  return world_->runner().curves().curve(found - curves.begin(), values);
}

std::vector<Colour> AgentStatistics::index_colours(const std::string& parameter) {
  if (!model_.index_colour_rules.contains(parameter)) return {};
  return world_->runner().curves().index_colours(parameter, world_->context.parameters);
}

void AgentStatistics::track_nearest(glm::dvec2 place, double reach) {
  blobs_.stop();
  tracker_.track_nearest(world_->state, world_->kernels, {{place, 0}}, reach);
  if (tracker_.tracked(world_->state, world_->kernels)) return;
  // The field that the plain style shows is tried first.
  const PlaneInfo* shown = model_.planes.find(world_->context.parameters.get<std::string>("view.field"));
  if (shown->kind == PlaneKind::field && blobs_.track_nearest(world_->state, *shown, place, reach)) return;
  for (const PlaneInfo& field : model_.planes.fields()) {
    if (&field != shown && blobs_.track_nearest(world_->state, field, place, reach)) return;
  }
}

void AgentStatistics::track_along(const Ray& ray, double tangent) {
  tracker_.track_nearest(world_->state, world_->kernels, ray, tangent);
}

void AgentStatistics::track_blob(const std::string& field, glm::dvec2 place) {
  const PlaneInfo* plane = model_.planes.find(field);
  if (plane == nullptr || plane->kind != PlaneKind::field)
    throw Error::input({}, fmt::format("there is no field '{}'", field));
  tracker_.stop(world_->state);
  blobs_.track_nearest(world_->state, *plane, place, HUGE_VAL);
}

void AgentStatistics::stop_tracking() {
  tracker_.stop(world_->state);
  blobs_.stop();
}

std::optional<AgentView> AgentStatistics::tracked() {
  std::optional<AgentView> agent = tracker_.tracked(world_->state, world_->kernels);
  return agent ? agent : blobs_.tracked(world_->state);
}

}  // namespace myxo::agents
