#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"

// A world's state as a series of sections, each with a name, a type and a count.
// docs/reference/saved-files.md lists them.
namespace myxo {

// Snapshot files store these numbers, so they must never change.
enum class SectionType : std::uint8_t { uint8 = 1, uint32, int32, float32, uint64, int64 };

template <class Number>
constexpr SectionType section_type(Number /*like*/) {
  static_assert(sizeof(Number) == 1 || sizeof(Number) == 4 || std::is_integral_v<Number>);
  if (std::is_floating_point_v<Number>) return SectionType::float32;
  if (sizeof(Number) == 1) return SectionType::uint8;
  if (sizeof(Number) == 4) return std::is_signed_v<Number> ? SectionType::int32 : SectionType::uint32;
  return std::is_signed_v<Number> ? SectionType::int64 : SectionType::uint64;
}

class StateWriter {
 public:
  StateWriter() = default;
  StateWriter(const StateWriter&) = delete;
  StateWriter& operator=(const StateWriter&) = delete;
  virtual ~StateWriter() = default;

  // Starts a section. The caller must then `write` `count` elements, in any number of pieces.
  void begin(std::string_view name, SectionType type, std::uint64_t count);
  virtual void write(std::span<const std::byte> bytes) = 0;

  // Writes a whole section from a vector, an array or a string.
  template <class Elements>
  void put(std::string_view name, const Elements& elements) {
    begin(name, section_type(typename Elements::value_type{}), elements.size());
    write(std::as_bytes(std::span(elements)));
  }
  void put_number(std::string_view name, std::uint64_t number);
};

// Sections are read in the order that they were written. A damaged file may hold any values, so a world must
// check each one before a kernel relies on it.
class StateReader {
 public:
  // Errors begin with `place`.
  explicit StateReader(Place place) : place_(std::move(place)) {}
  StateReader(const StateReader&) = delete;
  StateReader& operator=(const StateReader&) = delete;
  virtual ~StateReader() = default;

  // Starts a section, and refuses a wrong name, type or count. Returns how many elements the caller must then
  // `read`.
  std::uint64_t begin(std::string_view name, SectionType type, std::uint64_t least, std::uint64_t most);
  virtual void read(std::span<std::byte> bytes) = 0;

  // Reads a whole section. Memory is allocated as the elements arrive, so a false count cannot exhaust it.
  template <class Elements>
  Elements get(std::string_view name, std::uint64_t least, std::uint64_t most) {
    const std::uint64_t count = begin(name, section_type(typename Elements::value_type{}), least, most);
    Elements elements;
    for (std::size_t done = 0; done < count; done = elements.size()) {
      elements.resize(count - done > piece ? done + piece : count);
      read(std::as_writable_bytes(std::span(elements).subspan(done)));
    }
    return elements;
  }
  std::uint64_t get_number(std::string_view name, std::uint64_t most = UINT64_MAX);

  // Throws an Error that says the state is damaged, and why, unless `holds`.
  void require(bool holds, std::string_view otherwise) const;
  const Place& place() const { return place_; }

 private:
  static constexpr std::size_t piece = std::size_t{1} << 22;

  Place place_;
};

// An uncompressed state in host memory.
struct SavedState {
  std::vector<std::vector<std::byte>> pieces;

  std::uint64_t bytes() const;
};

// Appends to a SavedState.
class MemoryWriter final : public StateWriter {
 public:
  explicit MemoryWriter(SavedState& state) : state_(state) {}
  void write(std::span<const std::byte> bytes) override;

 private:
  SavedState& state_;
};

class MemoryReader final : public StateReader {
 public:
  explicit MemoryReader(const SavedState& state) : StateReader({"a checkpoint"}), state_(state) {}
  void read(std::span<std::byte> bytes) override;

 private:
  const SavedState& state_;
  std::size_t piece_ = 0;
  std::size_t offset_ = 0;
};

}  // namespace myxo
