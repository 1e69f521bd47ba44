#include <array>

#include "base/text.hpp"
#include "tests/fuzz/target.hpp"

namespace myxo::fuzz {
namespace {

// Boundary values of types and limits, which flipping bits would seldom produce.
constexpr std::string_view edge_numbers =
    "0 1 -1 2 64 65 255 256 65535 65536 65537 1000000000 2147483647 2147483648 -2147483648 4294967295 "
    "4294967296 9007199254740993 1000000000000000000 -1000000000000000000 9223372036854775807 "
    "-9223372036854775808 18446744073709551615 18446744073709551616 0.5 -0.0 1e-45 1e-320 3.4028235e38 1e39 "
    "1e308 inf -inf nan";
constexpr auto edge_words = std::to_array<std::uint64_t>(
    {0, 1, 2, 255, 65535, 65536, INT32_MAX, 0x80000000, UINT32_MAX, 0x7F800000, INT64_MAX, UINT64_MAX});

class Mutator {
 public:
  Mutator(std::string& bytes, const Samples& seeds, std::mt19937& random)
      : bytes_(bytes), seeds_(seeds), random_(random) {}

  void change() {
    const std::size_t at = below(bytes_.size() + 1);
    const std::size_t length = 1 + below(std::size_t{1} << below(7));
    const std::size_t kind = below(16);
    if (kind < 4) return respell_number(at);
    if (kind < 6) return borrow_word(at);
    if (kind < 8) return borrow_line(at);
    if (kind < 10) return overwrite_word(at);
    if (kind == 10) bytes_.erase(at, length);
    if (kind == 11) bytes_.resize(at);
    if (kind == 12) bytes_.insert(at, repeated(bytes_.substr(at, length)));
    if (kind > 12 && at < bytes_.size()) bytes_[at] = static_cast<char>(bytes_[at] ^ (1 << below(8)));
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  const auto& any_of(const auto& choices) { return choices[below(choices.size())]; }

  std::string repeated(const std::string& piece) {
    std::string all;
    for (std::size_t times = std::size_t{1} << below(9); times > 0; --times) all += piece;
    return all;
  }

  void respell_number(std::size_t at) {
    const std::size_t start = std::min(bytes_.find_first_of("0123456789", at), bytes_.size());
    bytes_.replace(start, bytes_.find_first_not_of("0123456789.", start) - start,
                   any_of(split(edge_numbers, ' ')));
  }

  static std::pair<std::size_t, std::size_t> word_round(const std::string& text, std::size_t at) {
    std::size_t end = at;
    while (at > 0 && is_name_character(text[at - 1])) --at;
    while (end < text.size() && is_name_character(text[end])) ++end;
    return {at, end - at};
  }

  void borrow_word(std::size_t at) {
    const std::string& seed = any_of(seeds_);
    const auto [from, count] = word_round(seed, below(seed.size()));
    const auto [start, length] = word_round(bytes_, at);
    bytes_.replace(start, length, seed, from, count);
  }

  void borrow_line(std::size_t at) {
    const std::string_view line = any_of(split(any_of(seeds_), '\n'));
    bytes_.insert(std::min(bytes_.find('\n', at), bytes_.size()), fmt::format("\n{}", line));
  }

  void overwrite_word(std::size_t at) {
    const std::uint64_t word = any_of(edge_words);
    const std::size_t width = std::min(std::size_t{1} << below(4), bytes_.size() - at);
    bytes_.replace(at, width, reinterpret_cast<const char*>(&word), width);
  }

  std::string& bytes_;
  const Samples& seeds_;
  std::mt19937& random_;
};

}  // namespace

std::string mutated(std::string bytes, const Samples& seeds, std::mt19937& random) {
  Mutator mutator(bytes, seeds, random);
  for (std::size_t left = 1 + (random() % 3); left > 0; --left) mutator.change();
  return bytes;
}

}  // namespace myxo::fuzz
