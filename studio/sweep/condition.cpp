#include "studio/sweep/condition.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {
namespace {

std::optional<double> measure_in(Simulation& world, const std::string& name) {
  if (Statistics* statistics = world.statistics()) {
    if (const std::optional<double> alone = statistics->measure(name)) return alone;
  }
  const std::vector<Measure> all = world.measures();
  const auto found = std::ranges::find(all, name, &Measure::name);
  return found != all.end() ? std::optional(found->value) : std::nullopt;
}

}  // namespace

Condition::Condition(const std::string& text, const std::vector<std::string>& known) {
  constexpr std::array<std::string_view, 7> signs{"<", "<=", "=", "==", "!=", ">=", ">"};
  const Place place{"--until " + text};
  const std::size_t start = std::min(text.find_first_of("<>=!"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("<>=!", start), text.size());
  const std::string sign = text.substr(start, end - start);
  limit_ = parse_number<double>(text.substr(end)).value_or(NAN);
  if (std::ranges::count(signs, sign) == 0 || !std::isfinite(limit_)) {
    throw Error::input(place, "expected a measure, one of < <= == != >= >, and a number",
                       "Put it in quotes, since a shell takes < and > for itself.");
  }
  holds_below_ = sign.starts_with('<') || sign == "!=";
  holds_above_ = sign.starts_with('>') || sign == "!=";
  holds_at_ = sign.ends_with('=') && sign != "!=";

  // A P system's objects may differ in letter case alone, so the exact name comes first.
  const std::string name(trim(std::string_view(text).substr(0, start)));
  auto found = std::ranges::find(known, name);
  if (found == known.end()) found = std::ranges::find(known, lower_case(name), lower_case);
  if (found == known.end())
    throw Error::input(place, fmt::format("there is no measure '{}'", name), suggest(name, known));
  measure_ = *found;
}

bool Condition::holds_in(Simulation& world) const {
  const std::optional<double> value = measure_in(world, measure_);
  return value && !std::isnan(*value) &&
         (*value < limit_   ? holds_below_
          : *value > limit_ ? holds_above_
                            : holds_at_);
}

std::string Condition::text() const {
  return fmt::format("{} {}{}{} {}", measure_, holds_below_ ? "<" : "", holds_above_ ? ">" : "",
                     holds_at_ ? "=" : "", limit_);
}

}  // namespace myxo
