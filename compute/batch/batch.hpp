#pragma once

#include <functional>

#include "compute/device.hpp"

namespace myxo {

class BatchQueue;

// Runs many small jobs on one device at once. A small world is limited by the time to launch its kernels, so
// a batch merges the launches that its members make of one kernel into a single launch.
//
// Each member is a Device, which any code can use as it would the real one, with the same results. A member's
// work waits in a list until it needs a result. When all members are waiting, their lists are merged and
// carried out.
//
// Members share one block of memory, and have neither images nor local memory. Asking for what a batch lacks
// throws Error::failure, after which the job can still be done on the real device.
class Batch {
 public:
  // `device` must outlive the batch, and the batch all that is made on its members.
  Batch(Device& device, std::size_t size, std::uint64_t bytes);

  // How many members a batch should have on this device, for jobs whose buffers start at `bytes_each`. It is
  // 1 if they are too large to gain.
  static std::size_t best_size(const Device& device, std::uint64_t bytes_each);
  // The memory that such a batch should have, with room for buffers to be replaced and to grow.
  static std::uint64_t memory_for(const Device& device, std::size_t size, std::uint64_t bytes_each);

  std::size_t size() const { return members_.size(); }
  Device& member(std::size_t index) { return members_[index]; }

  // Calls `work` with each index below `count`, each on a thread of its own, and returns when all have
  // finished. If any throws, this throws the first one's exception. Outside these calls, one thread may use
  // any member.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  std::vector<std::shared_ptr<BatchQueue>> queues_;
  std::deque<Device> members_;
};

}  // namespace myxo
