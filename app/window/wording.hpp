#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace myxo {

// "12,500,000" for a whole number, and otherwise four significant digits.
std::string readable(double number);
// "Sensor angle" for "sensor_angle".
std::string as_label(std::string_view name);
std::string_view first_sentence(std::string_view text);
// Joins the lines of each paragraph, so that text from a file can be wrapped to another width.
std::string unwrapped(std::string_view text);

}  // namespace myxo
