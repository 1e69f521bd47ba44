#include "sim/agents/formats/catalogue.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace myxo::agents {
namespace {

constexpr std::size_t most_named_in_warnings = 10;

std::string refusal_of(const Creature& creature) {
  const bool has_name = !creature.name.empty() && creature.name != creature.id;
  return fmt::format("the creature {}{} cannot be opened: {}", creature.id,
                     has_name ? " (" + creature.name + ")" : "", creature.problem);
}

// A shell takes a leading ~ for a folder, and a sweep's list takes square brackets for quotes.
std::string without_marks(const std::string& code) {
  std::string bare = lower_case(code.starts_with('~') ? code.substr(1) : code);
  return bare.starts_with('[') && bare.ends_with(']') ? bare.substr(1, bare.size() - 2) : bare;
}

// "Glider (diagonal c/4)" becomes "glider".
std::string without_remark(const std::string& name) {
  return lower_case(trim(std::string_view(name).substr(0, name.find('('))));
}

}  // namespace

Catalogue::Catalogue(std::vector<Creature> creatures, Place place, const Parameters& parameters)
    : creatures_(std::move(creatures)), place_(std::move(place)) {
  const bool is_3d = parameters.get<Size>("world.size").is_3d();
  for (Creature& creature : creatures_) {
    if (creature.problem.empty() && creature.is_3d() != is_3d)
      creature.problem = is_3d ? "it has two dimensions, and the world has three"
                               : "it has three dimensions, and the world has two";
    try {
      if (creature.problem.empty()) creature.rule.values_for(parameters);
    } catch (const Error& error) {
      creature.problem = error.what();
    }
  }
}

std::vector<const Creature*> Catalogue::matching(std::string_view typed) const {
  const std::string lower = lower_case(typed);
  // The first of these ways that matches any creature decides.
  const std::array<std::function<bool(const Creature&)>, 5> ways{
      [&](const Creature& it) { return it.code == typed; },
      [&](const Creature& it) { return lower_case(it.code) == lower; },
      [&](const Creature& it) { return lower_case(it.name) == lower || it.chinese_name == typed; },
      [&](const Creature& it) { return without_marks(it.code) == lower; },
      [&](const Creature& it) { return without_remark(it.name) == lower; }};
  std::vector<const Creature*> found;
  for (const auto& matches : ways) {
    for (const Creature& creature : creatures_) {
      if (!typed.empty() && matches(creature)) found.push_back(&creature);
    }
    if (!found.empty()) break;
  }
  return found;
}

const Creature& Catalogue::find_any(std::string_view typed, const Place& place) const {
  if (const auto same = std::ranges::find(creatures_, typed, &Creature::id); same != creatures_.end())
    return *same;
  if (const auto found = matching(typed); !found.empty()) return *found.front();
  const std::size_t colon = typed.rfind(':');
  const std::string_view stem = trim(typed.substr(0, colon));
  const auto found = matching(stem);
  if (const auto number = parse_number<std::size_t>(typed.substr(colon + 1)); number && !found.empty()) {
    if (*number >= 1 && *number <= found.size()) return *found[*number - 1];
    throw Error::input(place, fmt::format("there is no creature '{}', as {} has {} of {}", typed, place_.file,
                                          found.size(), stem));
  }
  std::vector<std::string> known;
  for (const Creature& creature : creatures_) known.insert(known.end(), {creature.id, creature.name});
  const std::optional<std::string> nearest = nearest_name(first_bytes(typed, 200), known);
  throw Error::input(place,
                     fmt::format("there is no creature '{}' in {}", first_bytes(typed, 200), place_.file),
                     nearest ? fmt::format("Did you mean '{}'?", *nearest)
                             : "`myxo list` with this scene names its creatures.");
}

const Creature* Catalogue::find(std::string_view typed, const Place& place) const {
  if (trim(typed).empty() || lower_case(trim(typed)) == no_creature) return nullptr;
  const Creature& creature = find_any(trim(typed), place);
  if (!creature.problem.empty()) throw Error::input(place, refusal_of(creature));
  return &creature;
}

const Creature& Catalogue::first_whole() const {
  const auto whole = std::ranges::find(creatures_, "", &Creature::problem);
  if (whole != creatures_.end()) return *whole;
  throw Error::input(place_, refusal_of(creatures_.at(0)),
                     creatures_.size() > 1 ? "No other creature in it can be opened either." : "");
}

std::vector<std::string> Catalogue::warnings() const {
  std::vector<std::string> lines;
  for (const Creature& creature : creatures_) {
    if (!creature.problem.empty()) lines.push_back(prefix_for(place_) + refusal_of(creature));
  }
  if (const std::size_t count = lines.size(); count > most_named_in_warnings) {
    lines.resize(most_named_in_warnings);
    lines.push_back(
        fmt::format("{}{} more of its creatures cannot be opened", prefix_for(place_), count - lines.size()));
  }
  return lines;
}

}  // namespace myxo::agents
