#include "sim/agents/engine/globals.hpp"

#include <algorithm>

#include "sim/agents/engine/population.hpp"

namespace myxo::agents {

GlobalWords::GlobalWords(const Model& model)
    : first_count(model.globals.size()),
      first_measure(first_count + model.breeds.size()),
      measured(first_measure + model.measures.size()),
      halt(measured + 1),
      first_sum(halt + 1) {}

Globals::Globals(Device& device, const Model& model)
    : at_(model),
      buffer_(
          device.buffer(sizeof(std::uint32_t) * (at_.first_sum + (2 * sum_slots * model.globals.size())))),
      kinds_(device.buffer_of(types_of(model.globals))),
      kernels_(population_program(device)) {
  buffer_.write(initial_words(model.globals));
}

void Globals::commit() {
  kernels_["commit_globals"].launch(Range::line(at_.first_count), buffer_, kinds_, at_.first_count,
                                    at_.first_sum);
}

void Globals::tell_measure(std::size_t measure, double value) {
  const auto number = static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
  buffer_.write(std::vector{to_word(double{number})}, at_.first_measure + measure);
}

bool Globals::take_halt() {
  if (buffer_.read_one<std::uint32_t>(at_.halt) == 0) return false;
  buffer_.write(std::vector{0U}, at_.halt);
  return true;
}

}  // namespace myxo::agents
