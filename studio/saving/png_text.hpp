#pragma once

#include "sim/files/png_chunks.hpp"

// A PNG file's chunks hold only text, so a screenshot holds a binary file as hexadecimal digits.
namespace myxo {

std::string bytes_as_hex(std::string_view bytes);
// Throws an Error at `place` for anything but pairs of digits.
std::string bytes_from_hex(std::string_view digits, const Place& place);

}  // namespace myxo
