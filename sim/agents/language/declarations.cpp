#include "sim/agents/language/declarations.hpp"

namespace myxo::agents {

bool is_in_table(const Value& value) {
  const auto* numbers = std::get_if<Numbers>(&value);
  return numbers != nullptr && numbers->shape == Numbers::Shape::matrix;
}

std::size_t first_overflowing(const std::vector<Parameter>& params) {
  // OpenCL promises only 1,024 bytes for all arguments.
  constexpr std::size_t most_words = 110;
  std::size_t words = 0;
  for (std::size_t i = 0; i < params.size(); ++i) {
    const Value& value = params[i].value;
    if (is_in_table(value)) continue;
    const auto* numbers = std::get_if<Numbers>(&value);
    words += numbers != nullptr                                             ? numbers->parts.size()
             : std::holds_alternative<Colour>(value) || params[i].free_text ? 3
                                                                            : 1;
    if (words > most_words) return i;
  }
  return params.size();
}

std::size_t offset_in_table(const std::vector<Parameter>& params, std::size_t index) {
  std::size_t offset = 0;
  for (std::size_t i = 0; i < index; ++i) {
    if (is_in_table(params[i].value)) offset += std::get<Numbers>(params[i].value).parts.size();
  }
  return offset;
}

}  // namespace myxo::agents
