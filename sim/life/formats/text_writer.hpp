#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace myxo::life {

inline constexpr std::size_t longest_line = 70;

// Gathers a writer's many small pieces of text, and hands them on in large ones.
class Printer {
 public:
  explicit Printer(std::function<void(std::string_view)> deliver) : deliver_(std::move(deliver)) {}

  void print(std::string_view text);
  void repeat(char letter, std::size_t count);
  // Each line of `text` after `mark`, broken where it would be longer than `longest_line`.
  void print_comment(std::string_view mark, std::string_view text);
  void flush();

 private:
  std::function<void(std::string_view)> deliver_;
  std::string waiting_;
};

}  // namespace myxo::life
