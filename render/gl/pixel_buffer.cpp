#include "render/gl/pixel_buffer.hpp"

namespace myxo::gl {

PixelBuffer::PixelBuffer(Device& device, Size size, bool try_sharing) : device_(device), size_(size) {
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

  if (try_sharing) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(frame_bytes(size_)), nullptr,
                 GL_STREAM_COPY);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    shared_ = device.share_gl_buffer(buffer_.name());
  }
  if (!shared_) {
    unshared_ = device.buffer(frame_bytes(size_));
    host_.resize(frame_bytes(size_));
  }
}

void PixelBuffer::fill(const std::function<void(Buffer&)>& paint, bool keeps) {
  if (!shared_) {
    paint(unshared_);
    unshared_.read_bytes(host_);
    upload(host_.data());
    return;
  }
  device_.resize(unshared_, keeps ? frame_bytes(size_) : 0);
  {
    // OpenGL may not touch the buffer until this mapping is gone.
    Buffer mapped(shared_->map(), frame_bytes(size_));
    // The mapping is for writing only, so a frame that is to be kept is painted beside it.
    paint(keeps ? unshared_ : mapped);
    mapped.copy_from(unshared_);
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
  upload(nullptr);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

Pixels PixelBuffer::read() {
  if (shared_) {
    host_.resize(frame_bytes(size_));
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, host_.data());
  }
  return host_;
}

void PixelBuffer::upload(const void* pixels) const {
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

}  // namespace myxo::gl
