#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// Returns "12,500,000" for a large number, four significant digits for others, and a dash for NaN.
std::string readable(double number);
// Applies `readable` to each number in a value. Whole numbers, such as seeds, keep all their digits.
std::string readable_value(const Value& value);
// Returns "Sensor angle" for "sensor_angle", and "Ant count" for "ant.count".
std::string as_label(std::string_view name);
// The label includes the breed or field, so that no two parameters of a scene have the same label.
std::string label_of(const Parameter& parameter);
// Returns a phrase such as "5 minutes ago".
std::string time_ago(double seconds);
// Whether each word of the query is somewhere in the text, in any case.
bool has_every_word(std::string_view text, std::string_view query);
std::string_view first_sentence(std::string_view text);
// Joins the lines of each paragraph, so that text from a file can be wrapped to another width.
std::string unwrapped(std::string_view text);

}  // namespace myxo
