#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

// One way for a system to word its answer, such as "{solution} solution(s)".
struct Wording {
  // What a name in braces stands for.
  struct Quantity {
    // A constant is a global, or an object that the system lacks at these values of its globals.
    enum class Kind : std::uint8_t { object, label, constant };

    Kind kind = Kind::constant;
    std::uint32_t index = 0;  // Of the object or the label.
    double value = 0;         // Of a constant.
  };

  std::optional<Quantity> condition;  // If there is one, the wording is used only if this is not 0.
  // The texts stand before, between and after the quantities, so there is one more of them.
  std::vector<std::string> texts;
  std::vector<Quantity> quantities;
};

// What an answer can tell of a configuration.
struct Census {
  Multiset in_membranes;
  Multiset in_environment;
  std::vector<std::uint64_t> membranes;  // How many have each label.
};

// Uses the first wording whose condition holds. If none does, it says what most systems mean by their
// halting configuration: yes or no, the number of solutions, or else what is in the environment.
std::string word_answer(const System& system, const std::vector<Wording>& wordings, const Census& census);

}  // namespace myxo::membranes
