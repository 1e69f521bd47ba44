#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// Where each part begins in the buffer of words that kernels know as `globals`. The model's own globals come
// first.
struct GlobalLayout {
  explicit GlobalLayout(const Model& model)
      : first_count(model.globals.size()),
        first_measure(first_count + model.breeds.size()),
        measured(first_measure + model.measures.size()),
        halt(measured + 1),
        first_sum(halt + 1),
        length(first_sum + (2 * sum_slots * model.globals.size())) {}

  std::uint32_t first_count;    // The number of agents in each breed.
  std::uint32_t first_measure;  // The value of each measure, for the rules that read it.
  std::uint32_t measured;       // The result of a measure of the whole world.
  std::uint32_t halt;           // Rules set this by calling `halt`.
  std::uint32_t first_sum;      // What rules have added to the globals, as wide sums.
  std::uint32_t length;
};

}  // namespace myxo::agents
