#include "compute/batch/batch.hpp"

#include <algorithm>
#include <thread>

#include "base/error.hpp"
#include "compute/batch/batch_queue.hpp"
#include "compute/batch/member_driver.hpp"

namespace myxo {
namespace {

// Sizes are rounded up to powers of two, and a reset makes the new world before it frees the old.
constexpr std::uint64_t room_to_grow = 6;
constexpr std::uint64_t room_for_scratch = 1 << 20;

std::uint64_t memory_to_spare(const Device& device) {
  return std::min({device.free_memory() / 2, device.info().largest_buffer, BatchQueue::most_bytes});
}

}  // namespace

// A card gets two queues, so that it can carry out the calls of one while the other's members make theirs.
Batch::Batch(Device& device, std::size_t size, std::uint64_t bytes) {
  const std::size_t queues = device.info().is_cpu || size < 64 ? 1 : 2;
  while (queues_.size() < queues)
    queues_.push_back(std::make_shared<BatchQueue>(device, (size + queues - 1) / queues, bytes / queues));
  for (std::size_t i = 0; i < size; ++i)
    members_.emplace_back(make_member_driver(queues_[i % queues], i / queues), &device);
}

// A CPU is quickest while all the worlds fit in its caches. A card is kept busy by one world of a million
// cells.
std::size_t Batch::best_size(const Device& device, std::uint64_t bytes_each) {
  const std::uint64_t working_set = device.info().is_cpu ? 16 << 20 : 1 << 29;
  const std::uint64_t size =
      std::min({working_set / std::max<std::uint64_t>(bytes_each, 1),
                memory_to_spare(device) / ((room_to_grow * bytes_each) + room_for_scratch),
                std::uint64_t{device.info().is_cpu ? 64U : 256U}});
  return size >= (device.info().is_cpu ? 4 : 16) ? size : 1;
}

std::uint64_t Batch::memory_for(const Device& device, std::size_t size, std::uint64_t bytes_each) {
  return std::min(memory_to_spare(device),
                  std::max<std::uint64_t>(size * ((room_to_grow * bytes_each) + room_for_scratch), 1 << 28));
}

void Batch::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  std::vector<std::jthread> threads;
  threads.reserve(count);
  // This thread counts as running until all the others have started, so that the first does not run alone.
  for (std::size_t i = 0; i < count; ++i) {
    BatchQueue& queue = *queues_[i % queues_.size()];
    queue.add_thread();
    try {
      threads.emplace_back([&, i] {
        try {
          work(i);
        } catch (...) {
          failures[i] = std::current_exception();
        }
        queue.remove_thread();
      });
    } catch (const std::system_error& error) {
      queue.remove_thread();
      failures[i] =
          std::make_exception_ptr(Error::failure(std::string("cannot start a thread: ") + error.what()));
    }
  }
  for (const auto& queue : queues_) queue->remove_thread();
  threads.clear();
  for (const auto& queue : queues_) queue->add_thread();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace myxo
