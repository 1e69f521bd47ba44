#include "sim/state.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace myxo {
namespace {

// Elements are written to files in the host's byte order.
static_assert(std::endian::native == std::endian::little);

// The fixed-size header that precedes a section's name.
struct Heading {
  std::uint64_t count = 0;
  std::uint32_t type = 0;
  std::uint32_t name_length = 0;
};

}  // namespace

void StateWriter::begin(std::string_view name, SectionType type, std::uint64_t count) {
  const Heading heading{count, static_cast<std::uint32_t>(type), static_cast<std::uint32_t>(name.size())};
  write(std::as_bytes(std::span(&heading, 1)));
  write(std::as_bytes(std::span(name)));
}

void StateWriter::put_number(std::string_view name, std::uint64_t number) {
  put(name, std::array{number});
}

std::uint64_t StateReader::begin(std::string_view name, SectionType type, std::uint64_t least,
                                 std::uint64_t most) {
  Heading heading;
  read(std::as_writable_bytes(std::span(&heading, 1)));
  std::string found(heading.name_length == name.size() ? name.size() : 0, '\0');
  read(std::as_writable_bytes(std::span(found)));
  require(found == name && heading.type == static_cast<std::uint32_t>(type),
          fmt::format("the section {} is missing", name));
  require(heading.count >= least && heading.count <= most,
          fmt::format("the section {} has the wrong length", name));
  return heading.count;
}

std::uint64_t StateReader::get_number(std::string_view name, std::uint64_t most) {
  const std::uint64_t number = get<std::vector<std::uint64_t>>(name, 1, 1).front();
  require(number <= most, fmt::format("{} is out of range", name));
  return number;
}

void StateReader::require(bool holds, std::string_view otherwise) const {
  if (!holds) throw Error::input(place_, fmt::format("is damaged: {}", otherwise));
}

std::uint64_t SavedState::bytes() const {
  std::uint64_t sum = 0;
  for (const std::vector<std::byte>& piece : pieces) sum += piece.size();
  return sum;
}

void MemoryWriter::write(std::span<const std::byte> bytes) {
  state_.pieces.emplace_back(bytes.begin(), bytes.end());
}

void MemoryReader::read(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    require(piece_ < state_.pieces.size(), "it ends too soon");
    const std::span rest = std::span(state_.pieces[piece_]).subspan(offset_);
    const std::size_t count = std::min(rest.size(), bytes.size());
    std::ranges::copy(rest.first(count), bytes.begin());
    bytes = bytes.subspan(count);
    offset_ = count < rest.size() ? offset_ + count : 0;
    piece_ += count < rest.size() ? 0 : 1;
  }
}

}  // namespace myxo
