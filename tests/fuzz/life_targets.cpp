#include "sim/life/formats/pattern_file.hpp"
#include "tests/fuzz/target.hpp"

namespace myxo::fuzz {
namespace {

using life::Pattern;

constexpr std::uint64_t most_pattern_bytes = 4096;

std::string rule_of(const Pattern& pattern) {
  return pattern.rule ? pattern.rule->text() : "";
}

Pattern written_and_read(const Pattern& pattern, const char* name) {
  std::filesystem::remove(scratch(name));
  write_pattern(pattern, scratch(name));
  return life::read_pattern(scratch(name), most_pattern_bytes);
}

bool reads_pattern(const std::string& bytes) {
  const auto pattern =
      unless_refused([&] { return life::parse_pattern(bytes, {"any"}, most_pattern_bytes); });
  if (!pattern) return false;
  const Pattern again = life::parse_pattern(to_rle(*pattern), {"written"}, most_pattern_bytes);
  require(again.cells == pattern->cells && again.box == pattern->box, "RLE keeps the cells and their place");
  require(again.generation == pattern->generation && rule_of(again) == rule_of(*pattern),
          "RLE keeps the generation and the rule");
  if (pattern->highest_state > 1 || (pattern->rule && pattern->rule->states > 2)) return true;
  require(written_and_read(*pattern, "written.cells").cells == pattern->cells, "plaintext keeps the cells");
  const Pattern listed = written_and_read(*pattern, "written.lif");
  require(listed.cells == pattern->cells && listed.box == pattern->box,
          "Life 1.06 keeps them in their place");
  return true;
}

bool reads_life_rule(const std::string& text) {
  const auto rule = unless_refused([&] { return life::Rule::parse(text); });
  if (!rule) return false;
  const life::Rule again = life::Rule::parse(rule->text());
  require(again.lives == rule->lives && again.states == rule->states && again.bounds == rule->bounds,
          "a rule's usual spelling means the same");
  require(again.text() == rule->text(), "a rule has one usual spelling");
  return true;
}

}  // namespace

Target patterns() {
  Samples seeds{"#N Glider\n#C It travels.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
                "#CXRLE Pos=-5,7 Gen=12\nx = 4, y = 2, rule = 345/2/40:T20,10\n.A2B$pA\n2.C!\n",
                "A title\n\nx = 3, y = 1, rule = LifeHistory\nABC!",
                "#r 23/36\n12o3$o!",
                "!Name: Glider\n!Rule: B36/S23\n!It travels.\n.O.\n..O\n\nOOO\n",
                "#Life 1.05\n#D Two blocks\n#R 23/3\n#P -1 -1\n.*\n..*\n#P 10 4\n***\n",
                "#Life 1.06\n#N\n0 -1\n1 0\n-1 1\n",
                "[M2] (golly 4.2)\n#R B3/S23\n#G 7\n.*$..*$***$\n$$**$\n4 1 0 2 1\n5 0 3 3 0\n",
                "[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1\n3 2 2 0 2\n"};
  write_pattern(life::parse_pattern(seeds.front(), {}, most_pattern_bytes), scratch("seed.rle.gz"));
  seeds.push_back(read_bytes(scratch("seed.rle.gz"), UINT32_MAX));
  return {seeds, reads_pattern};
}

Target life_rules() {
  Samples seeds{"23/3",     "b3s23:T64,48", "B13/S012V:P0,9", "B2/S34H", "B2-a3ik/S12e4-qz",
                "B2/S/C30", "g3b2s",        "LifeHistory",    "B013/S2"};
  for (const life::NamedRule& named : life::named_rules()) seeds.push_back(named.name);
  return {seeds, reads_life_rule};
}

}  // namespace myxo::fuzz
