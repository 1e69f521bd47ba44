#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.hpp"

namespace myxo::membranes::plingua {

// What a file may ask for. Each keeps a mistake from taking more than a few seconds, or the stack.
inline constexpr std::size_t most_tokens = 30'000'000;
inline constexpr std::size_t most_rules = 2'000'000;  // And statements, as typed.
inline constexpr std::size_t most_objects = 3'000'000;
inline constexpr std::size_t most_membranes = 2'000'000;  // And labels.
inline constexpr std::size_t most_globals = 10'000;
inline constexpr std::size_t longest_name = 200;  // With its indices.
inline constexpr int deepest_brackets = 200;      // Except those of a tree, which have no limit.
// With the blocks and ranges between them. They fit in the 2 MB that a thread's stack may have.
inline constexpr int deepest_calls = 2500;
inline constexpr std::uint64_t most_work = 100'000'000;

// Bytes from the start of the text. A line and a column are worked out only for a message.
using Offset = std::uint32_t;

// A P-Lingua file's text.
struct Script {
  std::string_view text;
  std::string file;
  bool is_version_5 = false;

  Place place(Offset offset) const;
  [[noreturn]] void fail(Offset offset, const std::string& cause, const std::string& advice = {}) const;
};

// Counts one level of recursion for as long as it lives.
class Level {
 public:
  explicit Level(int& depth) : depth_(++depth) {}
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() { --depth_; }

 private:
  int& depth_;
};

}  // namespace myxo::membranes::plingua
