#include "compute/device.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo {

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
  if (size == 0) return {};
  const auto release = [allocated = allocated_, size](backend::Memory* memory) {
    *allocated -= size;
    delete memory;
  };
  Buffer result({driver_->allocate(size).release(), release}, size);
  *allocated_ += size;
  result.fill(0);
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

Program Device::try_compile(const Source& source) {
  constexpr std::size_t remembered = 32;
  for (const auto& [text, program] : programs_) {
    if (text == source.text()) return program;
  }
  if (programs_.size() == remembered) programs_.pop_front();
  return programs_.emplace_back(source.text(), Program(*driver_, source.text())).second;
}

Program Device::compile(const Source& source) {
  Program program = try_compile(source);
  if (!program.compiled()) {
    throw Error::failure(fmt::format("a kernel does not compile on {}:\n{}", description(), program.log()));
  }
  return program;
}

}  // namespace myxo
