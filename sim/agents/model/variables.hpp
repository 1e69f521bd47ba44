#pragma once

#include "sim/scene/scene_file.hpp"

namespace myxo::agents {

// Of an agent's state, or of the world's.
struct StateVariable {
  std::string name;
  Value initial_value;  // A bool, a whole number or a number, each kept in 32 bits.

  // Another's value can stand for this one's.
  bool is_like(const StateVariable& other) const {
    return name == other.name && initial_value.index() == other.initial_value.index();
  }
};

// The NAME = VALUE lines of a table.
std::vector<StateVariable> read_variables(SceneFile& file, const std::string& table);

// A bool, a whole number or a number, as kernels store it.
std::uint32_t to_word(const Value& value);
double from_word(std::uint32_t word, const StateVariable& variable);
std::vector<std::uint32_t> initial_words(const std::vector<StateVariable>& variables);
// As pass.h numbers them.
std::vector<std::uint32_t> types_of(const std::vector<StateVariable>& variables);

}  // namespace myxo::agents
