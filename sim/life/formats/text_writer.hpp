#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace myxo::life {

inline constexpr std::size_t longest_line = 70;

// Buffers many small pieces of text, and passes them to `deliver` in large ones.
class TextWriter {
 public:
  explicit TextWriter(std::function<void(std::string_view)> deliver) : deliver_(std::move(deliver)) {}

  void print(std::string_view text);
  void repeat(char letter, std::size_t count);
  // Prints each line of `text` after `mark`, wrapped to `longest_line` characters.
  void print_comment(std::string_view mark, std::string_view text);
  void flush();

 private:
  std::function<void(std::string_view)> deliver_;
  std::string buffer_;
};

}  // namespace myxo::life
