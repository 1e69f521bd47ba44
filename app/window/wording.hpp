#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// "12,500,000" for a whole number, and otherwise four significant digits. A dash stands for no value.
std::string readable(double number);
// The same for each number in a parameter's value. Whole numbers, such as seeds, keep all their digits.
std::string readable_value(const Value& value);
// "Sensor angle" for "sensor_angle", and "Ant count" for "ant.count".
std::string as_label(std::string_view name);
// It includes the owner, so that no two parameters of a scene have the same label.
std::string label_of(const Parameter& parameter);
// "5 minutes ago".
std::string time_ago(double seconds);
std::string_view first_sentence(std::string_view text);
// Joins the lines of each paragraph, so that text from a file can be wrapped to another width.
std::string unwrapped(std::string_view text);

}  // namespace myxo
