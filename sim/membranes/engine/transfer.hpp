// Copies configurations between the host and the device.
#pragma once

#include "sim/membranes/engine/state.hpp"

namespace myxo::membranes {

inline constexpr std::uint64_t most_membranes = 2'000'000'000;

// The configuration's membranes, indexed by number. Each `parent` is a number, and not yet a position.
std::vector<Membrane> shape_of(const Configuration& start);
// Writes a shape to the device, with each label's rows in the order of their numbers. It returns each
// membrane's position.
std::vector<std::uint32_t> write_tree(Context& context, const std::vector<Membrane>& shape,
                                      const std::vector<std::uint8_t>& charges, const Layout& layout,
                                      Tree& tree);
// Writes the system's initial configuration to the device.
ComputationState initial_state(Context& context, const System& system);
Configuration read_configuration(const Tree& tree, const Store& store);

}  // namespace myxo::membranes
