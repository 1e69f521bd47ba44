#include "sim/interfaces/array.hpp"

#include <fmt/ranges.h>

#include <cfloat>
#include <cmath>
#include <fstream>
#include <numeric>

#include "base/text.hpp"
#include "compute/host_memory.hpp"

namespace myxo {
namespace {

struct ElementLimits {
  double least;
  double most;
  bool is_whole;
  std::string_view description;
};

// In the order of ElementType.
constexpr std::array<ElementLimits, 4> element_limits{{
    {-FLT_MAX, FLT_MAX, false, "a finite number of 32 bits"},
    {INT32_MIN, INT32_MAX, true, "a whole number of 32 bits"},
    {0, UINT8_MAX, true, "a whole number from 0 to 255"},
    {-DBL_MAX, DBL_MAX, false, "a finite number"},
}};

std::size_t count_of(const std::vector<std::size_t>& shape) {
  return std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies{});
}

}  // namespace

Array allocate_array(const std::string& name, ElementType type, std::vector<std::size_t> shape) {
  const std::size_t count = count_of(shape);
  std::ifstream meminfo("/proc/meminfo");
  const std::uint64_t available = available_host_memory(meminfo).value_or(PTRDIFF_MAX);
  if (count > available / sizeof(double)) {
    throw Error::input(
        {},
        fmt::format("{} in the shape ({}) needs {} of memory, and the computer has {} free", name,
                    fmt::join(shape, ", "), format_bytes(count * sizeof(double)), format_bytes(available)),
        "Choose a smaller world.");
  }
  return {type, std::move(shape), std::vector<double>(count)};
}

void check_array(const std::string& name, const Array& given, ElementType type,
                 const std::vector<std::size_t>& shape) {
  const std::size_t count = count_of(shape);
  if (given.shape != shape || given.values.size() != count) {
    throw Error::input(
        {}, fmt::format("{} has the shape ({}), and was given {} values in the shape ({})", name,
                        fmt::join(shape, ", "), given.values.size(), fmt::join(given.shape, ", ")));
  }
  const ElementLimits& limits = element_limits.at(static_cast<std::size_t>(type));
  for (std::size_t i = 0; i < count; ++i) {
    const double value = given.values[i];
    if (value >= limits.least && value <= limits.most && (!limits.is_whole || value == std::floor(value)))
      continue;
    throw Error::input(
        {}, fmt::format("value {} of {} is {}, which is not {}", i, name, value, limits.description));
  }
}

Error unknown_array(const std::string& name, const std::vector<std::string>& names) {
  return Error::input({}, fmt::format("there is no array '{}'", name), suggest(name, names));
}

}  // namespace myxo
