#include "compute/batch/member_driver.hpp"

#include <bit>
#include <cstring>

#include "base/error.hpp"
#include "compute/batch/batch_queue.hpp"
#include "compute/batch/merged_source.hpp"
#include "compute/batch/transfer.h"

namespace myxo {
namespace {

struct Member {
  // Begins a call, after a wait if the list is long.
  CallList& begin(const Kernel& kernel, const Range& range) {
    constexpr std::size_t longest_list = 1 << 16;
    if (list.words.size() > longest_list) queue->wait();
    list.begin(kernel, range);
    return list;
  }

  std::shared_ptr<BatchQueue> queue;
  CallList& list;
  // By their lengths. Only this member may use them again, as another's calls might be carried out before its
  // own.
  std::map<std::uint64_t, std::vector<std::uint32_t>> free_blocks;
};

void append_bytes(std::vector<std::uint32_t>& words, std::size_t alignment,
                  std::span<const std::byte> bytes) {
  const std::size_t first = (words.size() + alignment - 1) & ~(alignment - 1);
  words.resize(first + ((bytes.size() + 3) / 4));
  if (!bytes.empty()) std::memcpy(&words[first], bytes.data(), bytes.size());
}

class MemberMemory final : public backend::Memory {
 public:
  MemberMemory(std::shared_ptr<Member> member, std::size_t size)
      : member_(std::move(member)),
        length_(std::bit_ceil((size + BatchQueue::block_bytes - 1) / BatchQueue::block_bytes)),
        free_(member_->free_blocks[length_]) {
    if (size > INT32_MAX) throw Error::failure("a buffer is too large for a batch");
    if (free_.empty()) free_.push_back(member_->queue->take_blocks(length_));
    block_ = free_.back();
    free_.pop_back();
  }
  ~MemberMemory() override { free_.push_back(block_); }

  static std::uint32_t block_of(const backend::Memory* memory) {
    // NOLINTNEXTLINE(*-static-cast-downcast): a member is only ever given its own buffers, and this is the
    // hot path.
    return memory != nullptr ? static_cast<const MemberMemory*>(memory)->block_ : 0;
  }

  void write(std::size_t offset, std::span<const std::byte> bytes) override {
    append_bytes(transfer(transfer_write, offset, bytes.size(), 0).words, 1, bytes);
  }

  void read(std::size_t offset, std::span<std::byte> bytes) const override {
    transfer(transfer_read, offset, bytes.size(), 0).result = bytes;
    member_->queue->wait();
  }

  void fill(std::uint8_t byte, std::size_t size) override { transfer(transfer_fill, 0, size, byte); }

  void copy_from(const backend::Memory& source, std::size_t size) override {
    transfer(transfer_copy, 0, size, block_of(&source));
  }

 private:
  CallList& transfer(std::uint32_t kind, std::size_t offset, std::size_t size, std::uint32_t target) const {
    // A CPU is quickest with one item, which copies in vectors.
    const Range range =
        member_->queue->info().is_cpu ? Range{.group_x = 1} : Range::line(size <= 1 << 14 ? 128 : 2048);
    CallList& list = member_->begin(member_->queue->transfer_kernel(), range);
    list.words.insert(list.words.end(), {kind, block_, static_cast<std::uint32_t>(offset),
                                         static_cast<std::uint32_t>(size), target});
    return list;
  }

  std::shared_ptr<Member> member_;
  std::uint64_t length_;
  std::vector<std::uint32_t>& free_;
  std::uint32_t block_ = 0;
};

class MemberFunction final : public backend::Function {
 public:
  MemberFunction(std::shared_ptr<Member> member, BatchProgram& program, std::string name)
      : member_(std::move(member)), program_(program), name_(std::move(name)) {}

  // A merged kernel may need a few more registers than the plain one. Every card can run groups of this size.
  std::size_t largest_group() const override { return 256; }

  std::unique_ptr<backend::Timing> launch(const Range& range, std::span<const Argument> arguments,
                                          bool /*timed*/) override {
    if (merged_ == nullptr) merged_ = &member_->queue->merged_kernel(program_, name_);
    std::vector<std::uint32_t>& words = member_->begin(*merged_, range).words;
    for (const Argument& argument : arguments) {
      if (argument.kind() == Argument::Kind::buffer) {
        words.push_back(MemberMemory::block_of(argument.buffer().memory()));
      } else {
        append_bytes(words, alignment_of_value(argument.bytes().size()), argument.bytes());
      }
    }
    return nullptr;
  }

 private:
  std::shared_ptr<Member> member_;
  BatchProgram& program_;
  std::string name_;
  const Kernel* merged_ = nullptr;
};

class MemberModule final : public backend::Module {
 public:
  MemberModule(std::shared_ptr<Member> member, BatchProgram& program)
      : member_(std::move(member)), program_(program) {}

  std::unique_ptr<backend::Function> function(const std::string& name) override {
    return std::make_unique<MemberFunction>(member_, program_, name);
  }

 private:
  std::shared_ptr<Member> member_;
  BatchProgram& program_;
};

class MemberDriver final : public backend::Driver {
 public:
  explicit MemberDriver(Member member)
      : member_(std::make_shared<Member>(std::move(member))), info_(member_->queue->info()) {
    info_.local_memory = 0;
  }

  const DeviceInfo& info() const override { return info_; }

  // Whether the real device has room is for that device to say. Here, what does not fit fails when it is
  // allocated.
  std::uint64_t free_memory(std::uint64_t /*allocated*/) const override { return info().memory; }

  std::unique_ptr<backend::Memory> allocate(std::size_t size) override {
    return std::make_unique<MemberMemory>(member_, size);
  }

  std::unique_ptr<backend::Texture> allocate(const ImageShape& /*shape*/) override {
    throw Error::failure("a batch has no images");
  }

  std::unique_ptr<backend::Readback> readback(std::size_t /*size*/) override {
    throw Error::failure("a batch cannot read in the background");
  }

  backend::Compiled compile(const std::string& source) override {
    return {std::make_unique<MemberModule>(member_, member_->queue->program_of(source)), {}};
  }

  void finish() override { member_->queue->wait(); }

 private:
  std::shared_ptr<Member> member_;
  DeviceInfo info_;
};

}  // namespace

std::unique_ptr<backend::Driver> make_member_driver(std::shared_ptr<BatchQueue> queue, std::size_t member) {
  CallList& list = queue->calls_of(member);
  return std::make_unique<MemberDriver>(Member{std::move(queue), list, {}});
}

}  // namespace myxo
