#include "compute/self_check.hpp"

#include <bit>
#include <cmath>
#include <random>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

struct Operation {
  const char* name;
  float (*on_host)(float x, float y, float z);
};

// In the order of the rows that `sample_arithmetic` writes.
constexpr auto operations =
    std::to_array<Operation>({{"products", [](float x, float y, float z) { return (x * y) + z; }},
                              {"sums", [](float x, float, float z) { return (x + z) - z; }},
                              {"fma", [](float x, float y, float z) { return std::fma(x, y, z); }},
                              {"division", [](float x, float y, float) { return x / y; }},
                              {"square roots", [](float x, float, float) { return std::sqrt(x); }}});

// Only the last set of operands has denormals.
std::vector<glm::vec4> sample_operands() {
  std::minstd_rand generator(1);
  const auto draw = [&] {
    return std::bit_cast<float>(0x3C000000U + static_cast<std::uint32_t>(generator() % 0x7000000));
  };
  std::vector<glm::vec4> operands(1024);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const glm::vec3 drawn{draw(), draw(), draw()};
    // A sum that nearly cancels shows whether the product was rounded first.
    operands[i] = {drawn.x, drawn.y, i % 2 == 0 ? -drawn.x * drawn.y : drawn.z, 0};
  }
  operands.back() = {1e-40F, 3, 1e-41F, 0};
  return operands;
}

}  // namespace

std::optional<std::string> self_check(Device& device) {
  const Kernel kernel = device.compile("compute/self_check.cl").kernel("sample_arithmetic");
  const std::vector<glm::vec4> operands = sample_operands();
  const auto count = static_cast<std::uint32_t>(operands.size());
  const Buffer results = device.buffer(operations.size() * count * sizeof(float));
  kernel.launch(Range::line(count), device.buffer_of(operands), count, results);

  std::vector<std::string> inexact;
  bool keeps_denormals = true;
  for (std::size_t row = 0; row < operations.size(); ++row) {
    const std::vector<float> found = results.read<float>(count, row * count);
    const auto is_right = [&](std::size_t i) {
      return found[i] == operations[row].on_host(operands[i].x, operands[i].y, operands[i].z);
    };
    std::size_t first_wrong = 0;
    while (first_wrong < count && is_right(first_wrong)) ++first_wrong;
    if (first_wrong < count - 1) inexact.emplace_back(operations[row].name);
    keeps_denormals = keeps_denormals && is_right(count - 1);
  }
  if (!inexact.empty()) {
    return fmt::format(
        "{} does not round as the standard says ({}), so its runs will differ from those on other devices.",
        device.description(), join(inexact, ", "));
  }
  if (keeps_denormals) return std::nullopt;
  return fmt::format(
      "{} takes numbers below 1.2e-38 for 0, so rules that depend on such tiny numbers can give other "
      "results than on other devices.",
      device.description());
}

}  // namespace myxo
