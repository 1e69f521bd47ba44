#pragma once

#include <optional>

#include "sim/membranes/formats/formats.hpp"

namespace myxo::membranes {

// Gathers a System for a reader. Each name and each rule enters it once.
class Builder {
 public:
  Object object(const std::string& name);
  Label label(const std::string& name);
  // A rule that is already there is left out, and then this returns its number.
  std::optional<std::uint32_t> add(const Rule& rule);
  // The warning for `count` rules that were left out, of which the first was rule `first`.
  std::string repeats(std::uint32_t first, std::uint64_t count) const;

  System system;

 private:
  // Finds an entry's number in one of the system's lists. It holds no second copy of the entry, and among
  // millions it is several times faster than std::unordered_map.
  class Index {
   public:
    // Appends `entry` to `list` unless it is there.
    template <class Entry>
    std::uint32_t number_of(const Entry& entry, std::uint32_t hash, std::vector<Entry>& list);

   private:
    static constexpr std::uint32_t vacant = UINT32_MAX;
    struct Slot {
      std::uint32_t hash = 0;
      std::uint32_t number = vacant;
    };

    void grow();

    std::vector<Slot> slots_ = std::vector<Slot>(16);  // A power of two, and at most half full.
  };

  Index objects_;
  Index labels_;
  Index rules_;
};

// Whether it is all printable ASCII, and so may be shown whatever the file's encoding.
bool is_plain(std::string_view text);

Definition parse_plingua(std::string_view text, const Place& place, const Given& given);
Definition parse_pcuda(std::string_view bytes, const Place& place);
Definition parse_dimacs(std::string_view text, const Place& place);

}  // namespace myxo::membranes
