#pragma once

#include <span>

#include "base/files.hpp"
#include "compute/tally.hpp"

namespace myxo {

// Writes each value as the bytes of an element of this type, with the lowest byte first.
inline void write_elements(OutputFile& output, std::span<const double> values, ElementType type) {
  const auto write_as = [&]<class Element>(Element) {
    const std::vector<Element> elements(values.begin(), values.end());
    output.write({reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)});
  };
  if (type == ElementType::float32) write_as(float{});
  if (type == ElementType::int32) write_as(std::int32_t{});
  if (type == ElementType::uint8) write_as(std::uint8_t{});
}

}  // namespace myxo
