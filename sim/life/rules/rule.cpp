#include "sim/life/rules/rule.hpp"

#include "base/text.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo::life {

std::string Rule::text() const {
  if (bounds.edge == Edge::open) return name;
  return fmt::format("{}:{}{},{}", name, bounds.edge == Edge::wrap ? 'T' : 'P', bounds.size.width,
                     bounds.size.height);
}

RuleTable Rule::shown_step(std::uint64_t generation) const {
  if (!lives[0]) return lives;
  const bool stays_full = lives[neighbourhoods - 1];
  const bool is_inverted = stays_full || generation % 2 == 1;
  const bool next_is_inverted = stays_full || generation % 2 == 0;
  RuleTable shown;
  for (unsigned cells = 0; cells < neighbourhoods; ++cells)
    shown[cells] = lives[is_inverted ? neighbourhoods - 1 - cells : cells] != next_is_inverted;
  return shown;
}

const std::vector<NamedRule>& named_rules() {
  static const std::vector<NamedRule> rules = [] {
    std::vector<NamedRule> listed;
    SceneFile file("lists/life-rules");
    for (const std::string& entry : file.take("rules")->texts()) {
      const auto sides = split(entry, '=');
      listed.push_back({std::string(trim(sides.front())), std::string(trim(sides.back()))});
    }
    return listed;
  }();
  return rules;
}

}  // namespace myxo::life
