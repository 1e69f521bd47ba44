#include "compute/buffer.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace myxo {

void Buffer::check_range(std::size_t offset, std::size_t count) const {
  if (offset > size() || count > size() - offset) {
    throw Error::failure(fmt::format("{} bytes at {} lie outside a buffer of {}", count, offset, size()));
  }
}

void Buffer::write_bytes(std::span<const std::byte> bytes, std::size_t offset) {
  check_range(offset, bytes.size());
  if (!bytes.empty()) memory_->write(offset, bytes);
}

void Buffer::read_bytes(std::span<std::byte> bytes, std::size_t offset) const {
  check_range(offset, bytes.size());
  if (!bytes.empty()) memory_->read(offset, bytes);
}

void Buffer::fill(std::uint8_t byte) {
  if (!empty()) memory_->fill(byte, size_);
}

void Buffer::copy_from(const Buffer& source) {
  if (!empty() && !source.empty()) memory_->copy_from(*source.memory_, std::min(size_, source.size_));
}

void Image::check_size(std::size_t size) const {
  if (size != shape_.row_bytes() * shape_.height) {
    throw Error::failure(
        fmt::format("{} bytes do not match an image of {}x{}", size, shape_.width, shape_.height));
  }
}

void Image::write(std::span<const std::byte> pixels) {
  check_size(pixels.size());
  texture_->write(pixels);
}

void Image::read(std::span<std::byte> pixels) const {
  check_size(pixels.size());
  texture_->read(pixels);
}

}  // namespace myxo
