#include "compute/device.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

// Increments a counter for as long as it lives.
class Counted {
 public:
  explicit Counted(std::atomic<int>& count) : count_(count) { ++count_; }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  ~Counted() { --count_; }

 private:
  std::atomic<int>& count_;
};

}  // namespace

std::string Device::description() const {
  return fmt::format("{} ({})", info().name, info().backend);
}

void Device::require_memory(std::string_view purpose, std::span<const std::uint64_t> sizes,
                            std::uint64_t released) const {
  const std::uint64_t needed = std::reduce(sizes.begin(), sizes.end());
  const std::uint64_t available = free_memory() + released;
  const std::uint64_t largest = sizes.empty() ? 0 : std::ranges::max(sizes);
  if (needed <= available && largest <= info().largest_buffer) return;

  std::string cause = fmt::format("{} needs {} of memory, and {} has {} free", purpose, format_bytes(needed),
                                  description(), format_bytes(available));
  if (needed <= available) {
    cause += fmt::format(", but in pieces of at most {} where one of {} is needed",
                         format_bytes(info().largest_buffer), format_bytes(largest));
  }
  throw Error::input({}, cause, "Make it smaller, or choose another device.");
}

Buffer Device::buffer(std::size_t size) {
  Buffer result = unfilled_buffer(size);
  result.fill(0);
  return result;
}

Buffer Device::unfilled_buffer(std::size_t size) {
  if (size == 0) return {};
  const auto release = [shared = shared_, size](backend::Memory* memory) {
    shared->allocated -= size;
    delete memory;
  };
  Buffer result({driver_->allocate(size).release(), release}, size);
  shared_->allocated += size;
  return result;
}

void Device::resize(Buffer& scratch, std::size_t size) {
  if (scratch.size() == size) return;
  scratch = {};
  scratch = buffer(size);
}

void Device::reserve(Buffer& scratch, std::size_t size) {
  if (scratch.size() >= size) return;
  const std::array<std::uint64_t, 1> roomy{scratch.empty() ? size : size + (size / 8)};
  require_memory("this step", roomy, scratch.size());
  resize(scratch, roomy.front());
}

Image Device::image(const ImageShape& shape) {
  return {driver_->allocate(shape), shape};
}

Program Device::compile_afresh(const Source& source) {
  if (real_ == nullptr) return {*driver_, source.text(), stopwatch_};
  // All members ask for a program at the same time, and only the first is to compile it.
  std::unique_lock lock(real_->shared_->compiling_for_members);
  Program original = real_->try_compile(source);
  lock.unlock();
  return {original, *driver_, source.text(), stopwatch_};
}

Program Device::try_compile(const Source& source) {
  constexpr std::size_t remembered = 32;
  std::unique_lock lock(shared_->programs_in_use);
  const auto known = std::ranges::find(programs_, source.text(), &std::pair<std::string, Program>::first);
  if (known != programs_.end()) {
    // The program becomes the most recently used, or a long series of edits to the rules would evict the
    // engine's own.
    std::rotate(known, known + 1, programs_.end());
    return programs_.back().second;
  }

  // Compiling takes seconds, in which other threads must still get the programs that are ready.
  lock.unlock();
  const Counted compiling(shared_->compiling);
  Program program = compile_afresh(source);
  lock.lock();
  if (programs_.size() == remembered) programs_.pop_front();
  programs_.emplace_back(source.text(), program);
  return program;
}

Program Device::compile(const Source& source) {
  Program program = try_compile(source);
  if (!program.compiled()) {
    throw Error::failure(fmt::format("a kernel does not compile on {}:\n{}", description(), program.log()));
  }
  return program;
}

}  // namespace myxo
