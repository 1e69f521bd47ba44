#include "tests/sim/agents/language/model_text.hpp"
#include "tests/support/devices.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

// Each convolution is set beside the loop that it stands for.
constexpr std::string_view convolutions_and_loops = R"(
world 23 x 17, wrap_x
field heat[2]
param reach = 2.5 in -1..300
param slant = 1
function weight(vector way) = 3 + slant * way.x / 8 + way.y / 16
function in_a_loop(patch from, field it, radius) {
  float total = 0
  for y in -20..20 { for x in -20..20 {
    if x * x + y * y <= radius * radius { total += weight(vector(x, y)) * it[patch(from.x + x, from.y + y)] }
  } }
  return total
}
global float worst
patches {
  setup { heat[0] = random; heat[1] = random - 0.5 }
  function miss = max(abs(convolve(heat[k - 1], reach * k, weight(offset)) - in_a_loop(here, heat[k - 1], reach * k)) for k in 1..2) or 0
  step { heat[0] = weighted_mean(heat[0], 1, 1) }
}
breed probe (count = 1) {
  float smelt
  step { smelt = patch(11, 8).weighted_mean(heat[0], 1, if offset.y == 1 then 7 else 0) - heat[0][patch(11, 9)] }
}
measure missed = max(p.miss for p in patches)
measure probed = sum(probe.smelt)
)";

MYXO_ON_EACH_DEVICE(ConvolutionWords);

TEST_P(ConvolutionWords, GiveWhatALoopGivesAndFollowTheirParameters) {
  const ModelText model;
  const auto world = model.open(device(), convolutions_and_loops);
  world->step(1);
  EXPECT_EQ(measure(*world, "probed"), 0);
  for (const auto& [name, text] : {std::pair{"reach", "2.5"},
                                   {"slant", "-2"},
                                   {"world.edges", "wrap"},
                                   {"reach", "9.7"},
                                   {"reach", "0"}}) {
    world->parameters().set_from_text(name, text);
    world->step(1);
    EXPECT_LT(measure(*world, "missed"), 2e-3) << name << " = " << text;
  }
  world->parameters().set("reach", 128.0);
  EXPECT_THAT(error_from([&] { world->measures(); }), HasSubstr("runs from 0 to 255, and this one is 256"));
}

TEST(ConvolutionMistakes, NameWhatCannotBeWorkedOutForAllPatchesAtOnce) {
  const ModelText model;
  for (const auto& [code, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"let r = 3; heat = convolve(heat, r, 1)", "cannot use a local variable"},
           {"for k in 0..int(n) { heat = convolve(heat, k, 1) }", "cannot use a local variable"},
           {"for j in 0..2 { for k in 0..2 { heat = convolve(heat, j + k, 1) } }",
            "cannot use a local variable"},
           {"for k in 0..64 { heat = convolve(heat, k, 1) }", "a loop may make 64 convolutions"},
           {"heat = convolve(heat, 3, heat)", "a value of this patch"},
           {"heat = convolve(heat, 3, random)", "can depend only on parameters"},
           {"heat = convolve(heat, g, 1)", "can depend only on parameters"},
           {"heat = weighted_mean(heat, 3, step_count)", "can depend only on parameters"},
           {"heat = weighted_mean(heat, 3, food[patch(0, 0)])", "can depend only on parameters"},
           {"heat = convolve(heat, offset.x, 1)", "nothing is named 'offset'"},
           {"heat = convolve(food, 3, 1)", "a field"},
           {"heat = convolve(heat, 3)", "takes a field, a radius and a weight"}}) {
    EXPECT_THAT(model.mistakes_in(fmt::format(
                    "field heat\nlayer food\nparam n = 2\nglobal g = 1\npatches {{ step {{ {} }} }}", code)),
                HasSubstr(cause))
        << code;
  }
}

}  // namespace
}  // namespace myxo::test
