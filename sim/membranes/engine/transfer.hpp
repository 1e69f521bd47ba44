#pragma once

#include "sim/membranes/engine/store.hpp"

namespace myxo::membranes {

inline constexpr std::uint64_t most_membranes = 2'000'000'000;

// By number, and with a parent's number for its position.
std::vector<Membrane> shape_of(const Configuration& start);
// Puts such a shape on the device, with each label's rows in the order of their numbers. Returns the
// positions.
std::vector<std::uint32_t> write_tree(Workshop& workshop, const std::vector<Membrane>& shape,
                                      const std::vector<std::uint8_t>& charges, const Layout& layout,
                                      Tree& tree);
// Puts the system's first configuration on the device.
void write_start(Workshop& workshop, const System& system, Tree& tree, Store& store);
Configuration read_configuration(const Tree& tree, const Store& store);

}  // namespace myxo::membranes
