#include <cmath>

#include "sim/interfaces/statistics.hpp"
#include "tests/sim/agents/language/model_text.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

MYXO_ON_EACH_DEVICE(Curves);

const std::string without_curves = R"(
world 8 x 8
field heat
param middle = 2 in 0..10
param height = 1 in 0..4
param int count = 2 in 1..40
param bumps[2][3] = [[0, 0, 0], [0.5, 0.25, 1]] in 0..1
function hill(x) = height * max(0, 1 - abs(x - middle))
patches { step { heat += random * hill(heat + 2) * bumps[1][count - 1] } }
)";

const std::string with_curves = without_curves + R"(
param span = 4 in 0..9
curve hill(x in 0..span) in -1..2 * height = hill(x) "Help." {
  handle middle, height at (middle + height, height ^ 2)
  handle count at (count / 2, 0)
  handle bumps[1][k] at (k, bumps[1][k]) for k in 0..<count
}
curve root(x in -1..1) = 1 / sqrt(x)
)";

TEST_P(Curves, AreSampledWithTheirHandlesAndFollowTheParameters) {
  const auto world = ModelText().open(device(), with_curves);
  Statistics& statistics = *world->statistics();
  Parameters& parameters = world->parameters();
  EXPECT_THAT(statistics.curve_names(), ElementsAre("hill", "root"));
  EXPECT_EQ(parameters.at("span").effect, Effect::view);
  for (const double middle : {2.0, 0.5}) {
    parameters.set("middle", middle);
    const Curve curve = statistics.curve("hill", parameters);
    EXPECT_EQ(curve.points.front().x, 0);
    EXPECT_EQ(curve.points.back().x, 4);
    for (const glm::dvec2& point : curve.points)
      ASSERT_EQ(point.y, std::max(0.0, 1 - std::abs(point.x - middle)));
    EXPECT_EQ(curve.y_range, std::pair(-1.0, 2.0));
    ASSERT_EQ(curve.handles.size(), 4);
    EXPECT_EQ(curve.handles[0].place, glm::dvec2(middle + 1, 1));
    EXPECT_EQ(curve.handles[3].place, glm::dvec2(1, 0.25));
    EXPECT_EQ(curve.handles[3].parts.at(0).text(parameters), "bumps[1][1]");
  }
  const Curve root = statistics.curve("root", parameters);
  for (const glm::dvec2& point : root.points) ASSERT_EQ(std::isnan(point.y), point.x <= 0);

  parameters.set("count", std::int64_t{4});
  EXPECT_THAT(error_from([&] { statistics.curve("hill", parameters); }), HasSubstr("a.model:15"));
  parameters.set("count", std::int64_t{2});
  parameters.set("span", 0.0);
  EXPECT_THAT(error_from([&] { statistics.curve("hill", parameters); }),
              HasSubstr("range of x in the curve hill is empty"));
  world->step(1);
  EXPECT_EQ(world->damage(), Damage::none);
}

TEST_P(Curves, ADragFindsTheValuesThatPutAHandleUnderTheCursorAndChangesNoHash) {
  const auto world = ModelText().open(device(), with_curves);
  const CurveOfValues curve_of = [&](const Parameters& values) {
    return world->statistics()->curve("hill", values);
  };
  const auto dragged = [&](int handle, glm::dvec2 goal) {
    return drag_handle(curve_of, world->parameters(), curve_of(world->parameters()).handles.at(handle).id,
                       goal, {80, 40});
  };
  world->step(2);
  const Parameters both = dragged(0, {3.5, 2.25});
  EXPECT_NEAR(both.number("middle"), 2, 0.02);
  EXPECT_NEAR(both.number("height"), 1.5, 0.02);
  EXPECT_EQ(dragged(1, {1.4, 1}).number("count"), 3);
  EXPECT_EQ(to_text(dragged(3, {3, 0.7012}).at("bumps").value), "0,0,0,0.5,0.7,1");
  EXPECT_EQ(to_text(dragged(2, {0, -5}).at("bumps").value), "0,0,0,0,0.25,1");
  world->step(2);

  const auto plain = ModelText().open(device(), without_curves);
  plain->step(4);
  EXPECT_EQ(world->hash(), plain->hash());
}

TEST_P(Curves, AnArrayHasAColourForEachIndexInUse) {
  const auto world = ModelText().open(device(), R"(
world 8 x 8
layer mud
param int kinds = 2 in 1..8
param liking[8][8] = 0 in -1..1 (shown = kinds, colours = if index == kinds - 1 then #ff8000 else #0000ff)
)");
  EXPECT_EQ(world->parameters().at("liking").shown, "kinds");
  std::vector<std::string> texts;
  for (const Colour& colour : world->statistics()->index_colours("liking")) texts.push_back(colour.text());
  EXPECT_THAT(texts, ElementsAre("#0000ff", "#ff8000"));
}

TEST(CurveMistakes, AreNamedAndTheNewWordsCanStillBeNames) {
  const ModelText model;
  const std::string head = "field heat\nglobal g = 1\nparam a = 1\nparam row[3] = 0\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"curve c = 1", "curve hill(x in 0..1)"},
      {"curve c(x in 0..1) = x * g", "a curve can depend only on parameters"},
      {"curve c(x in 0..1) = random", "a curve can depend only on parameters"},
      {"curve c(x in 0..1) = x { handle g at (a, 0) }", "a handle changes a parameter"},
      {"curve c(x in 0..1) = x { handle row at (a, 0) }", "a handle changes a parameter"},
      {"curve c(x in 0..1) = x { handle a + 1 at (a, 0) }", "a handle changes a parameter"},
      {"curve c(x in 0..1) = x { handle a, a, a at (a, 0) }", "can change two numbers"},
      {"curve c(x in 0..1) = x { a at (a, 0) }", "handle reach at"},
      {"curve c(x in 0..1) = x\ncurve c(x in 0..1) = x", "already declared"},
      {"param m[2][2] = 0 (shown = a)", "shown takes the name of an int parameter"},
      {"param b = 0 (colours = #ff0000)", "colours are for the rows and columns"},
      {"breed curve (count = 1)\nparam handle = 1\ncurve { float at\n step { at = handle } }", no_mistakes},
      {"function curve(handle) = handle\nmeasure curve = curve(1)\ncurve curve(at in 0..1) = curve(at)",
       no_mistakes}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(model.mistakes_in(head + text), HasSubstr(message)) << text;
}

MYXO_ON_EACH_DEVICE(ManyParameters);

TEST_P(ManyParameters, BeyondTheArgumentsOfAKernelAreReadAndStayLive) {
  std::string text = "world 8 x 8\nfield heat\nparam row[2] = [1000000, 0]\n";
  std::string sum = "row[0]";
  for (int i = 1; i <= 300; ++i) {
    text += fmt::format("param p{0} = {0}\n", i);
    sum += i % 10 == 0 || i == 111 ? fmt::format(" + p{}", i) : "";
  }
  const auto world = ModelText().open(device(), text + R"(
param int whole = 7
param wind = vector(1, 20)
param tint = #ff0000
param flag = true
param mood in {calm, angry} = angry
measure others = whole + wind.y + 100 * tint.red + 1000 * int(flag) + (if mood == angry then 10000 else 0)
measure most = max(patches.heat)
patches { step { heat = )" + sum + " } }");
  world->step(5);
  EXPECT_EQ(measure(*world, "most"), 1'000'000 + 4650 + 111);
  EXPECT_EQ(measure(*world, "others"), 11'127);
  world->parameters().set("p300", 0.0);
  world->step(1);
  EXPECT_EQ(measure(*world, "most"), 1'000'000 + 4350 + 111);
}

}  // namespace
}  // namespace myxo::test
