#pragma once

#include "sim/scene/scene_file.hpp"

namespace myxo::agents {

// A variable that each agent of a breed has, or a global.
struct StateVariable {
  std::string name;
  Value initial_value;  // A bool, a whole number or a number, each kept in 32 bits.

  // Whether it has the same name and type, so that a live edit keeps its value.
  bool matches(const StateVariable& other) const {
    return name == other.name && initial_value.index() == other.initial_value.index();
  }
};

// Reads the NAME = VALUE lines of a table.
std::vector<StateVariable> read_variables(SceneFile& file, const std::string& table);

// Kernels store every variable as one word of 32 bits.
std::uint32_t to_word(const Value& value);
double from_word(std::uint32_t word, const StateVariable& variable);
std::vector<std::uint32_t> initial_words(const std::vector<StateVariable>& variables);
// Each is type_bool, type_int or type_float.
std::vector<std::uint32_t> types_of(const std::vector<StateVariable>& variables);

}  // namespace myxo::agents
