#pragma once

#include <vector>

#include "compute/backend.hpp"

namespace myxo {

// Device memory that frees itself. An empty buffer reaches a kernel as a null pointer.
// Reads and writes wait for the work queued before them; fills and copies only join the queue.
class Buffer {
 public:
  Buffer() = default;
  Buffer(std::shared_ptr<backend::Memory> memory, std::size_t size)
      : memory_(std::move(memory)), size_(size) {}
  Buffer(Buffer&&) = default;
  Buffer& operator=(Buffer&&) = default;

  std::size_t size() const { return memory_ ? size_ : 0; }
  bool empty() const { return size() == 0; }
  const backend::Memory* memory() const { return memory_.get(); }

  void write_bytes(std::span<const std::byte> bytes, std::size_t offset = 0);
  void read_bytes(std::span<std::byte> bytes, std::size_t offset = 0) const;
  void fill(std::uint8_t byte);
  // Copies as much of `source` as fits.
  void copy_from(const Buffer& source);

  // `first` and `count` are in elements.
  template <class Element>
  void write(const std::vector<Element>& elements, std::size_t first = 0) {
    write_bytes(std::as_bytes(std::span(elements)), first * sizeof(Element));
  }
  template <class Element>
  std::vector<Element> read(std::size_t count, std::size_t first = 0) const {
    std::vector<Element> elements(count);
    read_bytes(std::as_writable_bytes(std::span(elements)), first * sizeof(Element));
    return elements;
  }
  template <class Element>
  Element read_one(std::size_t index = 0) const {
    return read<Element>(1, index).front();
  }

 private:
  void check_range(std::size_t offset, std::size_t count) const;

  std::shared_ptr<backend::Memory> memory_;
  std::size_t size_ = 0;
};

// A picture on the device, which a kernel takes as IMAGE_IN or IMAGE_OUT.
class Image {
 public:
  Image(std::unique_ptr<backend::Texture> texture, const ImageShape& shape)
      : texture_(std::move(texture)), shape_(shape) {}

  const ImageShape& shape() const { return shape_; }
  const backend::Texture& texture() const { return *texture_; }

  void write(std::span<const std::byte> pixels);
  void read(std::span<std::byte> pixels) const;

 private:
  void check_size(std::size_t size) const;

  std::unique_ptr<backend::Texture> texture_;
  ImageShape shape_;
};

}  // namespace myxo
