#include "sim/membranes/engine/memory_budget.hpp"

#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo::membranes {

void MemoryBudget::reserve(const std::vector<Need>& needs) {
  std::vector<Need> short_ones;
  std::vector<std::uint64_t> sizes;
  std::uint64_t released = 0;
  for (const Need& need : needs) {
    if (need.bytes <= need.buffer->size()) continue;
    short_ones.push_back(need);
    sizes.push_back(need.bytes);
    released += need.buffer->size();
  }
  if (short_ones.empty()) return;
  const std::uint64_t added = std::reduce(sizes.begin(), sizes.end());
  const std::uint64_t total = held_ - released + added;
  if (total > limit_) {
    throw Error::input({}, fmt::format("the system needs {} of memory, and its limit is {}",
                                       format_bytes(total), format_bytes(limit_)));
  }
  device_.require_memory("the system", sizes, released);

  // Spare room saves a system that grows slowly from reallocating at every step.
  const bool has_plenty = total < limit_ / 2 && added < device_.free_memory() / 2;
  for (const Need& need : short_ones) release(*need.buffer);
  for (const Need& need : short_ones) {
    const std::uint64_t spare = has_plenty ? need.bytes / 16 : 0;
    *need.buffer = device_.buffer(std::min(need.bytes + spare, device_.info().largest_buffer));
    held_ += need.buffer->size();
  }
}

void MemoryBudget::release(Buffer& buffer) {
  held_ -= buffer.size();
  buffer = {};
}

}  // namespace myxo::membranes
