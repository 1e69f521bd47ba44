#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "compute/tally.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

using Floats = std::vector<float>;

// Evaluates every function of maths.cl, and the operations that they use. Each is a row of one kernel's
// output.
constexpr auto expressions =
    std::to_array<std::string_view>({"x * y + x",
                                     "fma(x, y, x)",
                                     "quotient(x, y)",
                                     "square_root(x)",
                                     "magnitude(x)",
                                     "(float)is_finite(x)",
                                     "smaller(x, y)",
                                     "larger(x, y)",
                                     "within(x, -1.0f, y)",
                                     "(float)within_int(saturating_int(x), -5, 9)",
                                     "between(x, y, 0.3f)",
                                     "smooth_step(-1.0f, y, x)",
                                     "(float)saturating_int(x)",
                                     "(float)floor_int(within(x, -2e9f, 2e9f))",
                                     "round_down(x)",
                                     "round_nearest(x)",
                                     "flush_tiny(x)",
                                     "unit_vector(bits_of(x)).x",
                                     "unit_vector(bits_of(x)).y",
                                     "in_degrees(binary_angle(within(x, -1e9f, 1e9f)))",
                                     "cos_and_sin(x).x",
                                     "cos_and_sin(x).y",
                                     "arc_tangent(y, x)",
                                     "exponential(x)",
                                     "logarithm(x)",
                                     "raise(x, y)",
                                     "hyperbolic_tangent(x)"});

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr std::size_t sample_count = 20000;

class Calculator {
 public:
  explicit Calculator(Device& device) : device_(device) {
    std::string text = R"(#include "compute/maths.cl"
KERNEL void calculate(GLOBAL const float* xs, GLOBAL const float* ys, uint count, GLOBAL float* out) {
  uint i = global_x();
  if (i >= count) return;
  float x = xs[i], y = ys[i];
)";
    for (std::size_t row = 0; row < expressions.size(); ++row) {
      text += fmt::format("  out[{} * count + i] = {};\n", row, expressions[row]);
    }
    kernel_ = compile_text(device, text + "}").kernel("calculate");
  }

  Floats operator()(std::string_view expression, const Floats& xs, const Floats& ys) const {
    const Buffer out = device_.buffer(expressions.size() * xs.size() * sizeof(float));
    kernel_.launch(Range::line(xs.size()), device_.buffer_of(xs), device_.buffer_of(ys),
                   static_cast<std::uint32_t>(xs.size()), out);
    const std::size_t row = std::ranges::find(expressions, expression) - expressions.begin();
    return out.read<float>(xs.size(), row * xs.size());
  }

  Floats operator()(std::string_view expression, const Floats& xs) const {
    return (*this)(expression, xs, xs);
  }

  // The largest error, in units of 2^-24 times the true value, or times `floor` if that is larger.
  // Correct rounding gives at most 1.
  double error(std::string_view expression, const Floats& xs, const Floats& ys, double floor,
               double (*truth)(double, double)) const {
    const Floats results = (*this)(expression, xs, ys);
    double worst = 0;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      const double expected = truth(xs[i], ys[i]);
      if (results[i] == expected) continue;
      if (std::isnan(results[i])) return infinity;
      worst = std::max(worst, std::abs(results[i] - expected) / std::max(std::abs(expected), floor) * 0x1p24);
    }
    return worst;
  }

  double error(std::string_view expression, const Floats& xs, double floor,
               double (*truth)(double, double)) const {
    return error(expression, xs, xs, floor, truth);
  }

 private:
  Device& device_;
  Kernel kernel_;
};

Floats evenly(double low, double high, std::uint32_t seed = 1) {
  Floats values;
  for (const std::uint32_t word : random_words(sample_count, seed)) {
    values.push_back(static_cast<float>(low + (high - low) * word * 0x1p-32));
  }
  return values;
}

// Floats of every size, with NaNs and denormals among them.
Floats any_floats(std::uint32_t seed) {
  Floats values;
  for (const std::uint32_t word : random_words(sample_count, seed))
    values.push_back(std::bit_cast<float>(word));
  return values;
}

Floats positive_normal_floats(std::uint32_t seed) {
  Floats values = any_floats(seed);
  for (float& value : values) value = std::isnormal(value) ? std::abs(value) : 1;
  return values;
}

MYXO_ON_EACH_DEVICE(Maths);

TEST_P(Maths, ArithmeticIsCorrectlyRoundedAndFusedOnlyWhenAsked) {
  const Calculator calculate(device());
  const Floats xs = evenly(0, 100);
  const Floats ys = evenly(-3, 3, 2);
  const auto expect_same = [&](std::string_view expression, float (*host)(float, float)) {
    Floats expected(xs.size());
    std::ranges::transform(xs, ys, expected.begin(), host);
    EXPECT_EQ(calculate(expression, xs, ys), expected) << expression;
  };
  expect_same("x * y + x", [](float x, float y) { return x * y + x; });
  expect_same("fma(x, y, x)", [](float x, float y) { return std::fma(x, y, x); });
  expect_same("quotient(x, y)", [](float x, float y) { return x / y; });
  expect_same("square_root(x)", [](float x, float) { return std::sqrt(x); });
}

TEST_P(Maths, TrigonometryIsCloseToTheCLibrarys) {
  const Calculator calculate(device());
  for (const Floats& xs : {evenly(-7, 7), evenly(-1e6, 1e6)}) {
    EXPECT_LT(calculate.error("cos_and_sin(x).x", xs, 1, [](double x, double) { return std::cos(x); }), 2);
    EXPECT_LT(calculate.error("cos_and_sin(x).y", xs, 1, [](double x, double) { return std::sin(x); }), 2);
  }
  EXPECT_LT(calculate.error("arc_tangent(y, x)", evenly(-9, 9), evenly(-9, 9, 2), 0,
                            [](double x, double y) { return std::atan2(y, x); }),
            4);
}

TEST_P(Maths, BinaryAnglesPointTheRightWay) {
  const Calculator calculate(device());
  const Floats angles = any_floats(1);
  const Floats across = calculate("unit_vector(bits_of(x)).x", angles);
  const Floats up = calculate("unit_vector(bits_of(x)).y", angles);
  for (std::size_t i = 0; i < angles.size(); ++i) {
    const double radians = std::bit_cast<std::uint32_t>(angles[i]) * 0x1p-31 * std::numbers::pi;
    ASSERT_NEAR(across[i], std::cos(radians), 0x1p-23);
    ASSERT_NEAR(up[i], std::sin(radians), 0x1p-23);
  }
  EXPECT_EQ(calculate("in_degrees(binary_angle(within(x, -1e9f, 1e9f)))",
                      {0, 45, 90, 135, 180, 225, 270, 315, 360, -90}),
            (Floats{0, 45, 90, 135, 180, 225, 270, 315, 0, 270}));
}

TEST_P(Maths, ExponentialsAndLogarithmsAreCloseToTheCLibrarys) {
  const Calculator calculate(device());
  EXPECT_LT(
      calculate.error("exponential(x)", evenly(-86.9, 88.7), 0, [](double x, double) { return std::exp(x); }),
      1.5);
  for (const Floats& xs : {evenly(0.5, 2), positive_normal_floats(1)}) {
    EXPECT_LT(calculate.error("logarithm(x)", xs, 0, [](double x, double) { return std::log(x); }), 4);
  }
  for (const Floats& xs : {evenly(-0.5, 0.5), evenly(-50, 50)}) {
    EXPECT_LT(calculate.error("hyperbolic_tangent(x)", xs, 0, [](double x, double) { return std::tanh(x); }),
              8);
  }
  EXPECT_LT(calculate.error("raise(x, y)", evenly(0.1, 10), evenly(-4, 4, 2), 0,
                            [](double x, double y) { return std::pow(x, y); }),
            18);
}

TEST_P(Maths, EdgesBehaveAsDocumented) {
  const Calculator calculate(device());
  EXPECT_EQ(calculate("(float)saturating_int(x)", {3e9F, -infinity, not_a_number, -2.9F}),
            (Floats{0x1p31F, -0x1p31F, 0, -2}));
  EXPECT_EQ(calculate("round_down(x)", {-0.25F, 2, 2.75F, 1e20F}), (Floats{-1, 2, 2, 1e20F}));
  EXPECT_EQ(calculate("round_nearest(x)", {-1.5F, 0.49999997F, 2.5F, 8388609}), (Floats{-1, 0, 3, 8388609}));
  EXPECT_EQ(calculate("flush_tiny(x)", {9e-31F, -1e-40F, -2e-30F}), (Floats{0, 0, -2e-30F}));
  EXPECT_EQ(calculate("exponential(x)", {0, -100, 100}), (Floats{1, 0, infinity}));
  EXPECT_EQ(calculate("logarithm(x)", {1, 0, infinity}), (Floats{0, -infinity, infinity}));
  EXPECT_EQ(calculate("raise(x, y)", {3, -2, 2, 0, 0, -1}, {2, 3, -2, 0, 0.5F, 101}),
            (Floats{9, -8, 0.25F, 1, 0, -1}));
  EXPECT_EQ(calculate("hyperbolic_tangent(x)", {0, infinity, -1e30F}), (Floats{0, 1, -1}));
  EXPECT_THAT(calculate("logarithm(x)", {-1, not_a_number}), testing::Each(testing::IsNan()));
  EXPECT_THAT(calculate("cos_and_sin(x).x", {2e6F, infinity}), testing::Each(testing::IsNan()));
}

// Expects a hash of every function's results for these operands, and for each pair of the edges and their
// negatives. Results smaller than `least` count as 0.
void expect_hash(const Calculator& calculate, Floats xs, Floats ys, const Floats& positive_edges, float least,
                 std::string_view expected) {
  Floats edges;
  for (const float edge : positive_edges) edges.insert(edges.end(), {edge, -edge});
  for (const float x : evenly(-20, 20, 3)) xs.push_back(x);
  for (const float y : evenly(-20, 20, 4)) ys.push_back(y);
  for (const float x : edges) {
    xs.insert(xs.end(), edges.size(), x);
    ys.insert(ys.end(), edges.begin(), edges.end());
  }

  std::uint64_t hash = 0;
  std::string rows;
  for (const std::string_view expression : expressions) {
    std::uint64_t row = 0;
    for (const float result : calculate(expression, xs, ys)) {
      // IEEE 754 leaves the sign and payload of a NaN to the device.
      const float counted = std::isnan(result) ? not_a_number : std::abs(result) < least ? 0 : result;
      row = combine_hash(row, std::bit_cast<std::uint32_t>(counted));
    }
    hash = combine_hash(hash, row);
    rows += fmt::format("{:016x} {}\n", row, expression);
  }
  EXPECT_EQ(in_hex(hash), expected) << rows;
}

// The other tests show that the values are right. This one shows that no device differs in a single bit.
TEST_P(Maths, EveryFunctionGivesTheSameBitsOnEveryDevice) {
  const Calculator calculate(device());
  expect_hash(calculate, {}, {},
              {0, 0.2F, 0.5F, 1, 2, 3, 64, 65, 87, 88.7228F, 360, 1e6F, 0x1p31F, infinity, not_a_number},
              0x1p-126F, "e448a3c08dc3656e");
  // A device that flushes denormals makes no promise for floats of every size.
  if (!device().info().keeps_denormals) return;
  expect_hash(calculate, any_floats(1), any_floats(2),
              {0.0F,   1e-45F, 1e-39F,  0x1p-126F, 1e-30F,          0.2F,     0.5F,
               1.0F,   2.0F,   3.0F,    64.0F,     65.0F,           87.0F,    88.7228F,
               360.0F, 1e6F,   0x1p23F, 0x1p31F,   0x1.fffffep127F, infinity, not_a_number},
              0, "a443d2646483375a");
}

}  // namespace
}  // namespace myxo::test
