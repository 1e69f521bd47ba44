#include "sim/agents/language/declarations.hpp"

namespace myxo::agents {

bool is_in_table(const Value& value) {
  const auto* numbers = std::get_if<Numbers>(&value);
  return numbers != nullptr && numbers->shape == Numbers::Shape::matrix;
}

std::size_t offset_in_table(const std::vector<Parameter>& params, std::size_t index) {
  std::size_t offset = 0;
  for (std::size_t i = 0; i < index; ++i) {
    if (is_in_table(params[i].value)) offset += std::get<Numbers>(params[i].value).parts.size();
  }
  return offset;
}

}  // namespace myxo::agents
