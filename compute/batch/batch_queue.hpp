#pragma once

#include <atomic>
#include <map>
#include <shared_mutex>

#include "compute/device.hpp"

namespace myxo {

// The work that one member of a batch has asked for since the last flush.
struct CallList {
  struct Call {
    const Kernel* kernel;
    // Calls are merged if they have the same kernel and the same shape.
    struct Shape {
      std::uint32_t groups_x, groups_y;
      std::uint16_t group_x, group_y;
      bool operator==(const Shape&) const = default;
    } shape;
    std::uint32_t first_word;  // Of its arguments.
  };

  // Begins a call. Its first word is its number of groups along x, and the caller appends the others.
  void begin(const Kernel& kernel, const Range& range);

  std::vector<Call> calls;
  std::vector<std::uint32_t> words;
  std::span<std::byte> result;  // If it is not empty, the last call is a read, which is to fill it.
};

// A program that members use, with those of its merged kernels that they have launched.
struct BatchProgram {
  std::string source;
  std::map<std::string, Kernel> kernels;
};

// What the members of a batch share: their memory, their kernels, and the merging of their calls.
class BatchQueue {
 public:
  // Kernels get a buffer as one word, which counts blocks of this many bytes. Block 0 stands for null.
  static constexpr std::uint64_t block_bytes = 256;
  static constexpr std::uint64_t most_bytes = block_bytes << 31;

  BatchQueue(Device& device, std::size_t members, std::uint64_t bytes);

  const DeviceInfo& info() const { return device_.info(); }
  CallList& calls_of(std::size_t member) { return lists_[member]; }

  // Returns the first of some blocks that nobody has had before.
  std::uint32_t take_blocks(std::uint64_t count);
  BatchProgram& program_of(const std::string& source);
  // The form of a program's kernel that takes the calls of many members. It is compiled when it is first
  // asked for.
  const Kernel& merged_kernel(BatchProgram& program, const std::string& name);
  const Kernel& transfer_kernel() const { return transfer_; }

  // The thread that made the queue is counted from the start.
  void add_thread();
  void remove_thread();
  // Returns when all the calls so far have been carried out, which is once every thread is waiting here.
  void wait();

 private:
  void flush_and_wake();
  void flush();
  void launch(const CallList::Call& call, std::size_t first, std::size_t count) const;

  Device& device_;
  Buffer memory_;
  std::atomic<std::uint64_t> blocks_taken_ = 1;
  Kernel transfer_;
  std::shared_mutex programs_in_use_;
  std::deque<BatchProgram> programs_;

  std::vector<CallList> lists_;
  std::vector<std::uint32_t> words_;
  Buffer calls_;
  Buffer results_;

  std::atomic<std::size_t> threads_ = 1;
  std::atomic<std::size_t> running_ = 1;
  std::atomic<std::uint32_t> flushes_ = 0;
  std::exception_ptr failure_;  // After a flush has failed, every wait throws this.
};

}  // namespace myxo
