// The values that the words and operators of .model files give.

#include <gmock/gmock.h>

#include <numbers>

#include "tests/sim/agents/language/model_text.hpp"
#include "tests/support/devices.hpp"

namespace myxo::test {
namespace {

MYXO_ON_EACH_DEVICE(Words);

using ExpectedValues = std::vector<std::pair<std::string, double>>;

// One agent works out all the expressions, in the middle of patch (2, 3) and facing north. The field `slope`
// is x + 10y.
void expect_values(Device& device, const ExpectedValues& cases) {
  std::string statements;
  for (std::size_t i = 0; i < cases.size(); ++i)
    statements += fmt::format("result[{}] = {}\n", i, cases[i].first);
  const ModelText model;
  const auto world = model.open(device, fmt::format(R"(
    world 10 x 8, wrap_x
    field slope
    layer soil in {{sand, clay, rock}}
    param table = [[1, 2, 3], [4, 5, 6]]
    patches {{
      wall = here == patch(3, 2)
      setup {{ slope = here.x + 10 * here.y; soil = clay }}
    }}
    breed post (count = 3) {{
      int height = 10 * (id + 1)
      setup {{ move_to([patch(2, 3), patch(3, 4), patch(9, 3)][id]) }}
    }}
    breed bug (count = 1) {{
      int calls
      float result[{}]
      function next {{ calls += 1; return calls }}
      setup {{ move_to(patch(2, 3)); heading = 90 }}
      step {{ {} }}
    }})",
                                                    cases.size(), statements));
  world->step(1);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_NEAR(model.agents(*world, "bug").at(0).at(5 + i), cases[i].second, 2e-4) << cases[i].first;
  }
}

TEST_P(Words, ArithmeticIsAsOnPaper) {
  expect_values(device(), {{"1 / 2", 0.5},
                           {"-2 ^ 2", -4},
                           {"(-2) ^ 3", -8},
                           {"2 ^ 3 ^ 2", 512},
                           {"4 ^ -0.5", 0.5},
                           {"0 ^ 0", 1},
                           {"-7 mod 3", 2},
                           {"7 mod -3", -2},
                           {"-0.5 mod 2", 1.5},
                           {"div(-7, 2)", -4},
                           {"round(-2.5)", -2},
                           {"round(2.5)", 3},
                           {"floor(-0.1)", -1},
                           {"ceil(0.1)", 1},
                           {"int(-2.7)", -2},
                           {"int(0 < 5 < 2)", 0},
                           {"int(1 <= 1 < 2)", 1},
                           {"int(2147483647 + 1 < 0)", 1},
                           {"10 * next - next", 8},
                           {"max(next, 0) + 100 * next", 403},
                           {"int(false and next > 0) + calls", 4},
                           {"sin(30)", 0.5},
                           {"cos(180)", -1},
                           {"tan(45)", 1},
                           {"asin(0.5)", 30},
                           {"acos(0.5)", 60},
                           {"atan(-1)", -45},
                           {"angle_between(350, 10)", 20},
                           {"log(exp(2))", 2},
                           {"sqrt(6.25)", 2.5},
                           {"tanh(1)", 0.76159},
                           {"clamp(7, 0, 5)", 5},
                           {"smoothstep(1, 0, 4)", 0.15625},
                           {"mix(2, 4, 0.25)", 2.5},
                           {"sign(-0.1)", -1},
                           {"abs(-3)", 3},
                           {"bit_xor(6, 3)", 5},
                           {"shift_right(-1, 28)", 15},
                           {"unsigned_mod(-1, 10)", 5},
                           {"length(vector(1, 2) * 2 + vector(2, 0) / 2)", 5},
                           {"angle_of(vector(0, -1))", 90},
                           {"polar(2, 270).y", 2},
                           {"turned(vector(1, 0), 90).y", -1},
                           {"dot(unit(vector(3, 4)), vector(1, 0))", 0.6},
                           {"(#ff0000 * 2 + rgb(1, 1, 1)).red", 3},
                           {"table[1][2]", 6},
                           {"table.length", 2},
                           {"[5, 6, 7][soil]", 6},
                           {"int(soil < rock)", 1}});
}

TEST_P(Words, PlacesAndSetsAreThoseAroundTheAgent) {
  expect_values(device(), {{"position.x", 2.5},
                           {"slope", 32},
                           {"slope[ahead(1)]", 22},
                           {"ahead(1, 90).slope", 31},
                           {"patch_at(-3, 1).slope", 49},
                           {"slope[patch(0, -1)]", 0},
                           {"neighbour(6).y", 4},
                           {"distance(patch(9, 3))", 3},
                           {"towards(patch(9, 3))", 180},
                           {"way_to(vector(3, 3)).y", -0.5},
                           {"int(can_move(1.5, -45))", 0},
                           {"head_count", 2},
                           {"count(neighbours)", 8},
                           {"count(open_neighbours)", 7},
                           {"count(neighbours of patch(0, 0))", 5},
                           {"sum(neighbours4.slope)", 128},
                           {"count(patches within 2)", 13},
                           {"count(patches within 1 of patch(0, 0))", 4},
                           {"max_one_of(p.slope for p in neighbours).x", 3},
                           {"min(p.slope for p in neighbours if p.y == 4)", 41},
                           {"count(post on here)", 1},
                           {"count(post around here)", 1},
                           {"count(post within 3)", 3},
                           {"count(bug within 3)", 0},
                           {"sum(p.height for p in post within 2)", 30},
                           {"deviation(p.height for p in post within 5)", 10},
                           {"nearest(post within 9 of patch(0, 3)).height", 30},
                           {"mean(p.height for p in post within 2 if p.height > 99) or -1", -1},
                           {"int(one_of(post on patch(5, 5)) == nobody)", 1},
                           {"int(all(post.height >= 10))", 1},
                           {"int(any(post.height > 30))", 0},
                           {"count(p in post if p.height > slope - 15)", 2},
                           {"sum(i * i for i in 1..3)", 14},
                           {"count(0..<0)", 0},
                           {"sum(table[0])", 6},
                           {"mean(way_to(p) for p in post within 2).x", 0.5},
                           {"weighted_one_of([0, 0, 3][i] for i in 0..2)", 2},
                           {"walking_distance(here == patch(4, 1))", 2 + std::numbers::sqrt2},
                           {"walking_distance(here.x == 9)", 3},
                           {"walking_distance(slope < 0) or -1", -1}});
}

TEST_P(Words, DrawsHaveTheirMeansAndVariances) {
  struct Draw {
    std::string text;
    double mean, variance;
  };
  const std::vector<Draw> draws{{"random_exponential(2)", 2, 4},
                                {"random_normal(1, 3)", 1, 9},
                                {"random_poisson(0.3)", 0.3, 0.3},
                                {"random_poisson(12)", 12, 12},
                                {"random_poisson(5000)", 5000, 5000},
                                {"random_binomial(5, 0.2)", 1, 0.8},
                                {"random_binomial(100, 0.9)", 90, 9},
                                {"random_binomial(100000, 0.4)", 40000, 24000},
                                {"one_of([1, 2, 6])", 3, 14.0 / 3},
                                {"weighted_one_of([1, 0, 3][i] for i in 0..2)", 1.5, 0.75},
                                {"max_one_of(i mod 2 for i in 0..3)", 2, 1}};
  constexpr int count = 40000;
  std::string text = fmt::format("breed die (count = {}) {{\n", count);
  for (std::size_t i = 0; i < draws.size(); ++i) text += fmt::format("float v{} = {}\n", i, draws[i].text);
  const ModelText model;
  const auto dice = model.agents(*model.open(device(), text + "}"), "die");
  for (std::size_t i = 0; i < draws.size(); ++i) {
    const auto& [draw, mean, variance] = draws[i];
    double sum = 0;
    double squares = 0;
    for (const std::vector<double>& die : dice) {
      sum += die[4 + i] - mean;
      squares += std::pow(die[4 + i] - mean, 2);
    }
    EXPECT_NEAR(sum / count, 0, 4 * std::sqrt(variance / count)) << draw;
    EXPECT_NEAR(squares / count / variance, 1, 0.06) << draw;
  }
}

TEST_P(Words, StatisticsAreThoseOfTheExportedAgents) {
  const ModelText model;
  const auto world = model.open(device(), R"(
    breed person (count = 3001) {
      float wealth = round(random_exponential(40)) / 4
      int place
      step { place = rank(wealth) }
    }
    measure average = mean(person.wealth)
    measure spread = deviation(person.wealth)
    measure tenth = quantile(p.wealth for p in person if p.id mod 2 == 1, 0.9)
    measure inequality = gini(person.wealth)
    measure shape = histogram(person.wealth, 0, 20, 4)
    measure none = max(p.wealth for p in person if p.wealth < 0)
    measure twice = 2 * none)");
  world->step(1);
  const auto people = model.agents(*world, "person");
  const auto count = static_cast<double>(people.size());
  double sum = 0;
  double differences = 0;
  double squares = 0;
  std::vector<double> odd;
  std::array<double, 4> bins{};
  for (const std::vector<double>& person : people) {
    const double wealth = person[4];
    sum += wealth;
    squares += wealth * wealth;
    if (std::fmod(person[0], 2) == 1) odd.push_back(wealth);
    if (wealth <= 20) ++bins.at(std::min(static_cast<int>(wealth / 5), 3));
    int poorer = 0;
    for (const std::vector<double>& other : people) {
      differences += std::abs(wealth - other[4]);
      poorer += other[4] < wealth ? 1 : 0;
    }
    ASSERT_EQ(person[5], poorer);
  }
  std::ranges::sort(odd);
  EXPECT_EQ(measure(*world, "average"), sum / count);
  EXPECT_NEAR(measure(*world, "spread"), std::sqrt((squares - (sum * sum / count)) / (count - 1)), 1e-5);
  EXPECT_NEAR(measure(*world, "tenth"), std::lerp(odd[1349], odd[1350], 0.1), 1e-5);
  EXPECT_NEAR(measure(*world, "inequality"), differences / (2 * count * sum), 1e-6);
  for (std::size_t i = 0; i < bins.size(); ++i)
    EXPECT_EQ(measure(*world, fmt::format("shape.{}", i)), bins.at(i));
  EXPECT_TRUE(std::isnan(measure(*world, "none")));
  EXPECT_TRUE(std::isnan(measure(*world, "twice")));
}

}  // namespace
}  // namespace myxo::test
