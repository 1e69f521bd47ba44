#include "studio/saving/png_text.hpp"

#include <charconv>

namespace myxo {

std::string bytes_as_hex(std::string_view bytes) {
  constexpr std::string_view figures = "0123456789abcdef";
  std::string digits;
  digits.reserve(2 * bytes.size());
  for (const unsigned char byte : bytes) digits.append({figures[byte / 16], figures[byte % 16]});
  return digits;
}

std::string bytes_from_hex(std::string_view digits, const Place& place) {
  std::string bytes;
  for (; !digits.empty(); digits.remove_prefix(2)) {
    unsigned char byte = 0;
    const char* const first = std::to_address(digits.begin());
    if (digits.size() < 2 || std::from_chars(first, first + 2, byte, 16).ptr != first + 2)
      throw Error::input(place, "is damaged: a file in it cannot be decoded");
    bytes.push_back(static_cast<char>(byte));
  }
  return bytes;
}

}  // namespace myxo
