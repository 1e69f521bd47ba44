#pragma once

#include <unordered_map>
#include <unordered_set>

#include "sim/membranes/formats/formats.hpp"

namespace myxo::membranes {

// Gathers a System for a reader. Each name and each rule enters it once.
class Builder {
 public:
  Builder() = default;
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;

  Object object(const std::string& name);
  Label label(const std::string& name);
  // A rule that is already there is left out, and then this returns its number.
  std::optional<std::uint32_t> add(Rule rule);
  // The warning for `count` rules that were left out, of which the first was rule `first`.
  std::string repeats(std::uint32_t first, std::uint64_t count) const;

  System system;

 private:
  // Hashes and compares rules by their numbers, so that none is kept twice.
  struct ByNumber {
    const std::vector<Rule>* rules;

    std::size_t operator()(std::uint32_t number) const;
    bool operator()(std::uint32_t left, std::uint32_t right) const {
      return (*rules)[left] == (*rules)[right];
    }
  };

  std::unordered_map<std::string, Object> objects_;
  std::unordered_map<std::string, Label> labels_;
  std::unordered_set<std::uint32_t, ByNumber, ByNumber> rules_{0, {&system.rules}, {&system.rules}};
};

// Whether it is all printable ASCII, and so may be shown whatever the file's encoding.
bool is_plain(std::string_view text);

Definition parse_plingua(std::string_view text, const Place& place, const Given& given);
Definition parse_pcuda(std::string_view bytes, const Place& place);
Definition parse_dimacs(std::string_view text, const Place& place);

}  // namespace myxo::membranes
