#pragma once

#include "compute/kernel_set.hpp"
#include "sim/membranes/engine/computation.hpp"
#include "sim/membranes/engine/records.h"

namespace myxo::membranes {

inline constexpr std::uint32_t nothing = UINT32_MAX;
inline constexpr std::size_t charge_count = 3;

// A sum or product that does not fit comes to this, which no count may reach.
inline constexpr std::uint64_t too_many = UINT64_MAX;
std::uint64_t capped_sum(std::uint64_t a, std::uint64_t b);
std::uint64_t capped_product(std::uint64_t a, std::uint64_t b);

inline std::uint8_t bit_of(Charge charge) {
  return 1U << static_cast<unsigned>(charge);
}

// The device, the kernels and the allowance of memory that the parts of the engine share.
class Workshop {
 public:
  struct Need {
    Buffer* buffer;
    std::uint64_t bytes;
  };

  Workshop(Device& device, const ColonyOptions& options);

  Device& device() { return device_; }
  bool is_plain() const { return options_.plain; }

  // Replaces each buffer that is too small, or else refuses before it has touched any.
  void reserve(const std::vector<Need>& needs);
  void release(Buffer& buffer);

  // For lists that are too short to count against the allowance.
  template <class Element>
  void upload(Buffer& buffer, const std::vector<Element>& elements) {
    device_.reserve(buffer, std::max<std::size_t>(elements.size(), 1) * sizeof(Element));
    buffer.write(elements);
  }
  void clear(Buffer& buffer, std::size_t bytes);

  // Enough items to fill the device, but no more than that. The caller counts the tiles.
  Tiling tiling_for(std::uint64_t things) const;

  template <class... Values>
  void launch(const std::string& name, std::size_t items, const Values&... values) {
    kernels_[name].launch(Range::line(items), values...);
  }
  template <class... Values>
  void launch_tiles(const std::string& name, const Tiling& tiling, const Values&... values) {
    launch(name, std::size_t{tiling.tiles} * tiling.lanes, tiling, values...);
  }
  template <class... Values>
  void launch_positions(const std::string& name, std::uint32_t positions, const Values&... values) {
    Tiling tiling = tiling_for(positions);
    tiling.tiles = ((positions - 1) / (tiling.lanes * tiling.each)) + 1;
    tiling.bound = positions;
    launch_tiles(name, tiling, values...);
  }

 private:
  Device& device_;
  ColonyOptions options_;
  KernelSet kernels_;
  std::uint64_t held_ = 0;
};

}  // namespace myxo::membranes
