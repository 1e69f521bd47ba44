#pragma once

#include "base/error.hpp"
#include "compute/tally.hpp"

namespace myxo {

// A copy, in host memory, of one part of a world's state.
struct Array {
  ElementType type = ElementType::float64;  // How the world stores each value. A double holds any of them.
  std::vector<std::size_t> shape;           // (height, width) for cells, and (count) for agents.
  std::vector<double> values;               // Row by row, from the top.
};

// Returns an array of zeros, or refuses the array `name` if host memory cannot hold it.
Array allocate_array(const std::string& name, ElementType type, std::vector<std::size_t> shape);
// Refuses to write `given` to the array `name` unless it has this shape, and `type` can hold each value.
void check_array(const std::string& name, const Array& given, ElementType type,
                 const std::vector<std::size_t>& shape);
Error unknown_array(const std::string& name, const std::vector<std::string>& names);

}  // namespace myxo
