#include "sim/agents/formats/creature_json.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/creatures.hpp"

namespace myxo::fuzz {
namespace {

bool reads_creatures(const std::string& bytes) {
  using agents::CreatureCells;
  const auto read = unless_refused([&] { return agents::parse_creatures(bytes, {"any"}); });
  if (!read) return false;
  for (const agents::Creature& creature : *read) {
    if (!creature.problem.empty()) continue;
    const agents::Creature again = agents::parse_creatures(to_json(creature), {"written"}).at(0);
    require(again.problem.empty() && again.rule.peaks == creature.rule.peaks &&
                again.rule.width == creature.rule.width,
            "JSON keeps a creature's rule");
    const CreatureCells cells = trimmed(CreatureCells::decode(creature.cells));
    require(cells.levels.empty() || CreatureCells::decode(cells.encode()).levels == cells.levels,
            "the run-length code keeps the cells");
  }
  return true;
}

}  // namespace

Target creatures() {
  return {{test::small_catalogue,
           R"({"params":{"R":9,"T":2,"b":[1,0.5],"m":0.2,"s":0.02},"cells":"3.qL2$A2yO!"},)"},
          reads_creatures};
}

}  // namespace myxo::fuzz
