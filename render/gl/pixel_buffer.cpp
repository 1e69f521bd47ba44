#include "render/gl/pixel_buffer.hpp"

namespace myxo::gl {

PixelBuffer::PixelBuffer(Device& device, Size size, bool try_sharing) : size_(size) {
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

  if (try_sharing) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(byte_count()), nullptr, GL_STREAM_COPY);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    shared_ = device.share_gl_buffer(buffer_.name());
  }
  if (!shared_) {
    unshared_ = device.buffer(byte_count());
    host_.resize(byte_count());
  }
}

void PixelBuffer::fill(const std::function<void(Buffer&)>& paint) {
  if (!shared_) {
    paint(unshared_);
    unshared_.read_bytes(host_);
    upload(host_.data());
    return;
  }
  {
    // OpenGL may not touch the buffer until this mapping is gone.
    Buffer mapped(shared_->map(), byte_count());
    paint(mapped);
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
  upload(nullptr);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

Pixels PixelBuffer::read() {
  if (shared_) {
    host_.resize(byte_count());
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, host_.data());
  }
  return host_;
}

std::size_t PixelBuffer::byte_count() const {
  return std::size_t{4} * static_cast<std::size_t>(size_.width) * static_cast<std::size_t>(size_.height);
}

void PixelBuffer::upload(const void* pixels) const {
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

}  // namespace myxo::gl
