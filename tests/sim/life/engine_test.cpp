#include <random>

#include "sim/life/rules/arrangements.hpp"
#include "sim/life/rules/circuit.hpp"
#include "sim/life/rules/gate_search.hpp"
#include "tests/sim/life/reference.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using namespace life;

enum Family : std::uint8_t {
  eight,
  four,
  six,
  flashing,
  inverted,
  generations,
  isotropic,
  isotropic_generations,
  families
};

// The standard fixes the generator's sequence, so a seed gives the same cases on every computer.
class RandomCases {
 public:
  explicit RandomCases(unsigned seed) : random_(seed) {}

  int below(int limit) { return static_cast<int>(random_() % limit); }
  int one_of(std::initializer_list<int> choices) { return choices.begin()[below(std::ssize(choices))]; }

  std::string rule(int family) {
    const int neighbours = family == four ? 4 : family == six ? 6 : 8;
    const bool has_b0 = family == flashing || family == inverted;
    std::string text = has_b0 ? "B0" : "B";
    text += counts(1, neighbours, family >= isotropic) + "/S" +
            counts(0, has_b0 ? 7 : neighbours, family >= isotropic);
    if (family == inverted) text += "8";
    if (family == generations || family == isotropic_generations)
      text += fmt::format("/{}", one_of({3, 4, 5, 6, 11, 256}));
    return text + (family == four ? "V" : family == six ? "H" : "");
  }

 private:
  std::string counts(int least, int most, bool with_letters) {
    std::string text;
    for (int count = least; count <= most; ++count) {
      if (below(with_letters ? 4 : 2) == 0) continue;
      text += std::to_string(count);
      for (char letter = 'a'; with_letters && letter <= 'z'; ++letter) {
        if (arrangements_of(count, letter).any() && below(2) == 0) text += letter;
      }
    }
    return text;
  }

  std::mt19937 random_;
};

RuleTable output_of(const Circuit& circuit) {
  std::map<std::string, RuleTable> wires;
  for (unsigned cells = 0; cells < neighbourhoods; ++cells) {
    for (const auto& [row, bits] :
         {std::pair{"above", cells & 7}, {"middle", cells >> 3 & 7}, {"below", cells >> 6}}) {
      const unsigned sum = std::popcount(bits);
      for (const auto& [member, value] : {std::pair{".west", bits},
                                          {".centre", bits >> 1},
                                          {".east", bits >> 2},
                                          {".ones", sum},
                                          {".twos", sum >> 1}})
        wires[row + std::string(member)][cells] = (value & 1) != 0;
    }
  }
  RuleTable output;
  for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
    const auto& [table, inputs] = circuit.gates[i];
    output = wires[fmt::format("g{}", i)] =
        gate_output(table, wires.at(inputs[0]), wires.at(inputs[1]), wires.at(inputs[2]));
  }
  return output;
}

TEST(Circuits, ComputeTheirRulesForEveryNeighbourhoodInFewGates) {
  RandomCases cases(1);
  std::vector<std::string> rules{"B/S",          "B/S012345678", "B012345678/S012345678",
                                 "B012345678/S", "B1e/S",        "B/S4z"};
  for (int i = 0; i < 120; ++i) rules.push_back(cases.rule(i % families));
  for (const std::string& text : rules) {
    const Rule rule = Rule::parse(text);
    const Circuit circuit = build_circuit(rule.lives);
    EXPECT_EQ(output_of(circuit), rule.lives) << text;
    const bool only_counts = rule.name.find_first_of("aceijknqrtwyz") == std::string::npos;
    EXPECT_LE(circuit.gates.size(), only_counts ? 11 : 100) << text;
  }
  EXPECT_EQ(build_circuit(Rule::parse("B3/S23").lives).gates.size(), 7);
}

MYXO_ON_EACH_DEVICE(LifeEngine);

void check_random_world(Device& device, const Rule& rule, Edges edges, RandomCases& cases) {
  const Size size{cases.one_of({1, 2, 3, 31, 127, 128, 129, 256, 1 + cases.below(270)}),
                  cases.one_of({1, 2, 3, 33, 1 + cases.below(40)})};
  const Box box{cases.below(600) - 300, cases.below(600) - 300, size.width, size.height};
  const int generation = cases.below(2);
  const int steps = 1 + cases.below(20);
  Pattern start{.cells = Cells(size, rule.states), .box = box};
  for (int i = 0; i < size.width * size.height; ++i)
    start.cells.set(i % size.width, i / size.width, cases.one_of({0, 0, 1, cases.below(rule.states)}));

  Universe universe(device, rule, edges, box, generation);
  universe.add(start.cells, box.left, box.top);
  universe.step(steps);
  const CellStates expected = run_reference(rule, edges, box, states_of(start), generation, steps);
  EXPECT_TRUE(states_of(universe.pattern()) == expected)
      << fmt::format("{}, {}x{}, edges {} and {}, {} steps", rule.name, size.width, size.height,
                     static_cast<int>(edges.x), static_cast<int>(edges.y), steps);
  EXPECT_EQ(universe.census().population, expected.size());
}

TEST_P(LifeEngine, FollowsAPlainReferenceForRandomRulesSizesAndEdges) {
  RandomCases cases(2);
  for (int trial = 0; trial < (device().info().is_cpu ? 1 : 2) * families; ++trial) {
    const Rule rule = Rule::parse(cases.rule(trial % families));
    for (int edges = 0; edges < 18; ++edges)
      check_random_world(device(), rule, {static_cast<Edge>(edges % 3), static_cast<Edge>(edges / 3 % 3)},
                         cases);
  }
}

TEST_P(LifeEngine, TheTunedKernelAgreesWithThePortableOneOnLargeWorlds) {
  RandomCases cases(3);
  // A CPU only shows that the kernel for OpenCL works, and takes long to compile each variant.
  const bool is_cpu = device().info().is_cpu;
  for (int family = is_cpu ? families : 0; family <= families; ++family) {
    const std::string rule = "life.rule=" + (family == families ? "B3/S23" : cases.rule(family));
    for (const char* edges : {"wrap", "walls", "wrap-x", "wrap-y", "open"}) {
      if (is_cpu && std::string_view(edges) != "wrap-y") continue;
      const std::string size =
          fmt::format("world.size={}x{}", cases.one_of({3840, 8192, 5000 + cases.below(999)}),
                      is_cpu ? 99 : 3000 + cases.below(9999));
      const auto hash = [&](Engine engine) {
        const auto world = open_simulation(
            device(), scene_of("life", {rule, size, fmt::format("world.edges={}", edges)}), engine);
        world->step(101);
        world->step(37);
        return world->hash();
      };
      EXPECT_EQ(hash(Engine::for_cards), hash(Engine::plain)) << rule << " " << size << " " << edges;
    }
  }
}

// After side / 4 steps, each cell is the parity of nine starting cells that are side / 4 apart.
TEST_P(LifeEngine, FredkinsRuleMakesNineCopiesOfASoup) {
  const int side = device().info().is_cpu ? 2048 : 65536;
  const Box box = Box::centred(side, side);
  Universe universe(device(), Rule::parse("B1357/S02468"), {Edge::wrap, Edge::wrap}, box);
  universe.fill_with_soup({.seed = 5, .width = side, .height = side, .chance = 30000}, box);
  const Cells before = universe.read(box);
  universe.step(side / 4);
  const Cells after = universe.read(box);
  const std::int64_t length = side / 32;
  std::int64_t wrong = 0;
  for (std::int64_t y = 0; y < side; y += 7) {
    for (std::int64_t word = 0; word < length; ++word) {
      std::uint32_t parity = 0;
      for (int k = 0; k < 9; ++k)
        parity ^= before.words()[((y + (3 + (k / 3)) * side / 4) % side * length) +
                                 ((word + (3 + (k % 3)) * length / 4) % length)];
      wrong += parity != after.words()[(y * length) + word] ? 1 : 0;
    }
  }
  EXPECT_EQ(wrong, 0);
  EXPECT_NEAR(static_cast<double>(universe.census().population) / side / side, 0.5, 0.01);
}

}  // namespace
}  // namespace myxo::test
