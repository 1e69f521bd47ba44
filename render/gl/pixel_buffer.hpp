#pragma once

#include <functional>

#include "compute/device.hpp"
#include "render/gl/object.hpp"
#include "render/recorder.hpp"

namespace myxo::gl {

// Carries frames of one size from kernels to a texture. Where the device can share memory with OpenGL the
// kernels write into a pixel buffer object, and elsewhere each frame is copied through host memory.
class PixelBuffer {
 public:
  PixelBuffer(Device& device, Size size, bool try_sharing);

  Size size() const { return size_; }
  bool is_shared() const { return shared_ != nullptr; }
  GLuint texture() const { return texture_.name(); }

  // `paint` must write every pixel of the buffer it is given, and must not keep it.
  // With `keeps`, the frame can afterwards be had from `on_device`.
  void fill(const std::function<void(Buffer&)>& paint, bool keeps);
  // Returns the last frame, or an empty buffer if OpenGL has the only copy.
  const Buffer& on_device() const { return unshared_; }
  // Returns the last frame in host memory, which stays valid until the next frame.
  Pixels read();

 private:
  void upload(const void* pixels) const;

  Device& device_;
  Size size_;
  Object texture_ = Object::texture();
  Object buffer_ = Object::buffer();
  // This is declared after `buffer_`, so that it is unregistered before the buffer is deleted.
  std::unique_ptr<backend::SharedMemory> shared_;
  Buffer unshared_;
  std::vector<std::byte> host_;
};

}  // namespace myxo::gl
