#include "sim/agents/statistics.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "sim/fields/histogram.hpp"

namespace myxo::agents {
namespace {

// As in survey.cl.
enum Found : std::uint8_t { least_distance, nearest_id, slot, found_words };
constexpr std::uint32_t nothing = UINT32_MAX;

Value value_of(std::uint32_t word, const StateVariable& variable) {
  if (std::holds_alternative<bool>(variable.initial_value)) return word != 0;
  const double number = from_word(word, variable);
  return std::holds_alternative<double>(variable.initial_value) ? Value(number)
                                                              : static_cast<std::int64_t>(number);
}

}  // namespace

std::vector<Measure> AgentStatistics::measures(std::string_view name, bool runs_rules) {
  const auto is_wanted = [&](std::string_view owner) {
    return name.empty() || name.substr(0, name.find('.')) == owner;
  };
  std::vector<Measure> measures;
  World::KnownMeasures known;
  for (std::size_t i = 0; i < model_.measures.size(); ++i) {
    const std::string& own = model_.measures[i].first;
    if (is_wanted(own)) measures.push_back({own, runs_rules ? world_->measure(i, known) : NAN});
  }
  if (std::ranges::any_of(model_.globals, is_wanted, &StateVariable::name)) {
    const std::vector<std::uint32_t> words = world_->globals.words();
    for (std::size_t i = 0; i < words.size(); ++i)
      measures.push_back({model_.globals[i].name, from_word(words[i], model_.globals[i])});
  }
  for (std::size_t i = 0; i < model_.breeds.size(); ++i)
    measures.push_back(
        {model_.breeds[i].name + ".count", static_cast<double>(world_->populations[i].count())});
  const Size size = world_->ground.plan().size;
  for (const auto& [plane, id] : model_.planes()) {
    if (!is_wanted(plane)) continue;
    const Totals totals = world_->tallier.tally(world_->ground.plane(id));
    measures.push_back({plane + ".total", totals.sum});
    if (id.type != ElementType::float32) continue;
    measures.push_back({plane + ".min", totals.least});
    measures.push_back({plane + ".mean", totals.sum / size.width / size.height});
    measures.push_back({plane + ".max", totals.most});
  }
  return measures;
}

std::vector<std::string> AgentStatistics::measure_names() {
  std::vector<std::string> names;
  for (Measure& measure : measures({}, false)) names.push_back(std::move(measure.name));
  return names;
}

std::optional<double> AgentStatistics::measure(const std::string& name) {
  const std::vector<Measure> some = measures(name);
  const auto found = std::ranges::find(some, name, &Measure::name);
  return found != some.end() ? std::optional(found->value) : std::nullopt;
}

std::vector<std::string> AgentStatistics::histogram_names() const {
  std::vector<std::string> names;
  for (const auto& [name, id] : model_.planes()) {
    if (id.type != ElementType::uint8) names.push_back(name);
  }
  return names;
}

Histogram AgentStatistics::histogram(const std::string& name) {
  const std::optional<PlaneId> id = model_.find_plane(name);
  if (!id || id->type == ElementType::uint8)
    throw Error::input({}, fmt::format("there is no field or layer '{}'", name),
                       suggest(name, histogram_names()));
  return histogram_of(device_, world_->tallier, world_->ground.plane(*id));
}

template <class... Values>
std::vector<std::uint32_t> AgentStatistics::search(const char* kernel, const Population& population,
                                                   const Values&... values) {
  KernelSet(device_.compile("sim/agents/engine/find_agent.cl"))
      .launch_light(kernel, population.count(), population.bodies, population.count(), values..., found_);
  return found_.read<std::uint32_t>(found_words);
}

void AgentStatistics::track_nearest(glm::dvec2 place, double reach) {
  stop_tracking();
  device_.resize(found_, found_words * sizeof(std::uint32_t));
  const glm::i64vec2 fixed(glm::clamp(place, -1e9, 1e9) * 65536.0);
  auto nearest = static_cast<float>(reach);
  for (int breed = 0; breed < std::ssize(model_.breeds); ++breed) {
    const Population& population = world_->populations[breed];
    found_.fill(0xFF);
    const std::uint32_t distance =
        search("find_least_distance", population, fixed.x, fixed.y, nearest)[least_distance];
    if (distance == nothing) continue;
    nearest = std::bit_cast<float>(distance);
    tag_ = {breed, search("find_nearest_id", population, fixed.x, fixed.y)[nearest_id]};
  }
  if (tag_) world_->populations[tag_->breed].watched_id = tag_->id;
}

void AgentStatistics::stop_tracking() {
  if (tag_) world_->populations[tag_->breed].watched_id.reset();
  tag_.reset();
}

std::optional<Body> AgentStatistics::find_tracked(Population& population) {
  // Where none are born an id means one agent for good, so it can be taken up again after a rewind.
  if (!population.watched_id && model_.has_births(tag_->breed)) return std::nullopt;
  if (slot_ >= population.count() || population.bodies.read_one<Body>(slot_).id != tag_->id) {
    found_.fill(0xFF);
    slot_ = search("find_slot", population, tag_->id)[slot];
  }
  return slot_ != nothing ? std::optional(population.bodies.read_one<Body>(slot_)) : std::nullopt;
}

std::optional<AgentView> AgentStatistics::tracked() {
  if (!tag_) return std::nullopt;
  Population& population = world_->populations[tag_->breed];
  const std::optional<Body> body = find_tracked(population);
  if (!body) {
    stop_tracking();
    return std::nullopt;
  }
  const Breed& breed = model_.breeds[tag_->breed];
  AgentView view{*tag_, breed.name, glm::dvec2(body->x, body->y) / 65536.0, body->heading * 0x1p-32 * 360};
  const auto words = population.state.read<std::uint32_t>(breed.state.size(), slot_ * breed.state.size());
  for (std::size_t i = 0; i < words.size(); ++i)
    view.state.emplace_back(breed.state[i].name, value_of(words[i], breed.state[i]));
  return view;
}

}  // namespace myxo::agents
