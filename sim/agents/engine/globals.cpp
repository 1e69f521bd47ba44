#include "sim/agents/engine/globals.hpp"

#include <algorithm>
#include <cmath>

namespace myxo::agents {

Globals::Globals(EngineKernels& kernels, const Model& model)
    : kernels_(kernels),
      layout_(model),
      buffer_(kernels.device().buffer(sizeof(std::uint32_t) * layout_.length)),
      types_(kernels.device().buffer_of(types_of(model.globals))) {
  buffer_.write(initial_words(model.globals));
}

void Globals::commit() {
  kernels_["commit_globals"].launch(Range::line(layout_.first_count), buffer_, types_, layout_.first_count,
                                    layout_.first_sum);
}

void Globals::publish_statistic(int statistic, double value, bool is_whole) {
  const bool has_value = is_whole ? std::abs(value) <= INT32_MAX : !std::isnan(value);
  const Value number = !has_value ? Value(false)
                       : is_whole
                           ? Value(static_cast<std::int64_t>(value))
                           : Value(double{static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX))});
  buffer_.write(std::vector{to_word(number), has_value ? 1U : 0U}, layout_.first_statistic + (2 * statistic));
}

bool Globals::take_halt_flag() {
  if (!halt_flag()) return false;
  set_halt_flag(false);
  return true;
}

}  // namespace myxo::agents
