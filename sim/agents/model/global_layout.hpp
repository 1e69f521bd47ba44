#pragma once

#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// Where each part begins in the buffer of words that kernels know as `globals`. The model's own globals come
// first.
struct GlobalLayout {
  explicit GlobalLayout(const Model& model)
      : first_count(model.globals.size()),
        measured(first_count + model.breeds.size()),
        halt(measured + 1),
        first_sum(halt + 1),
        first_statistic(first_sum + (2 * sum_slots * model.globals.size())),
        length(first_statistic + (2 * model.code->statistics.size())) {}

  std::uint32_t first_count;      // The number of agents in each breed.
  std::uint32_t measured;         // The result of a statistic of the whole world.
  std::uint32_t halt;             // Rules set this by calling `halt`.
  std::uint32_t first_sum;        // What rules have added to the globals, as wide sums.
  std::uint32_t first_statistic;  // For each statistic, its value and whether it has one.
  std::uint32_t length;
};

}  // namespace myxo::agents
