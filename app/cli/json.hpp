#pragma once

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace myxo {

using Json = nlohmann::ordered_json;

// Writes a whole number as 125, and not as 125.0.
inline Json json_number(double value) {
  return std::abs(value) < 0x1p53 && value == std::floor(value) ? Json(static_cast<std::int64_t>(value))
                                                                : Json(value);
}

inline void print_json(const Json& json) {
  fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace myxo
