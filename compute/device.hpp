#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

#include "compute/program.hpp"
#include "compute/source.hpp"

namespace myxo {

// A GPU or CPU that runs kernels, one after another. The buffers, images and programs that it makes release
// themselves, and may outlive it. Any thread may compile while another runs kernels.
class Device {
 public:
  // A member of a Batch has the `real` device compile its programs.
  explicit Device(std::unique_ptr<backend::Driver> driver, Device* real = nullptr)
      : driver_(std::move(driver)), real_(real) {}

  const DeviceInfo& info() const { return driver_->info(); }
  // Returns a text such as "NVIDIA H100 80GB HBM3 (cuda)".
  std::string description() const;
  // Notices for the user, such as why a better device was not used, or how this one's results may differ.
  const std::vector<std::string>& notes() const { return notes_; }
  void set_notes(std::vector<std::string> notes) { notes_ = std::move(notes); }

  std::uint64_t allocated_memory() const { return shared_->allocated; }
  std::uint64_t free_memory() const { return driver_->free_memory(allocated_memory()); }
  // Refuses buffers of these sizes, as bad input, unless they would fit once `released` bytes are freed.
  void require_memory(std::string_view purpose, std::span<const std::uint64_t> sizes,
                      std::uint64_t released = 0) const;

  // A new buffer is filled with zeros.
  Buffer buffer(std::size_t size);
  Buffer unfilled_buffer(std::size_t size);
  template <class Element>
  Buffer buffer_of(const std::vector<Element>& elements) {
    Buffer result = buffer(elements.size() * sizeof(Element));
    result.write(elements);
    return result;
  }
  // Replaces `scratch` with a zeroed buffer unless it already has this size.
  void resize(Buffer& scratch, std::size_t size);
  // Replaces `scratch` only if it is too small, and then with room to spare. Refuses a size that would not
  // fit.
  void reserve(Buffer& scratch, std::size_t size);
  // Reserves room for the elements, and for one if there are none, and writes them.
  template <class Element>
  void upload(Buffer& scratch, const std::vector<Element>& elements) {
    reserve(scratch, std::max<std::size_t>(elements.size(), 1) * sizeof(Element));
    scratch.write(elements);
  }
  Image image(const ImageShape& shape);
  std::unique_ptr<backend::Readback> readback(std::size_t size) { return driver_->readback(size); }
  std::unique_ptr<backend::SharedMemory> share_gl_buffer(unsigned name) {
    return driver_->share_gl_buffer(name);
  }

  // Recent programs are cached, so compiling the same source again costs nothing.
  Program try_compile(const Source& source);
  Program compile(const Source& source);
  Program compile(std::string_view embedded_path) { return compile(Source(embedded_path)); }
  bool is_compiling() const { return shared_->compiling > 0; }

  void finish() { driver_->finish(); }
  Stopwatch& stopwatch() { return *stopwatch_; }

 private:
  Program compile_afresh(const Source& source);

  // The state that buffers and other threads share with the Device.
  struct Shared {
    std::atomic<std::uint64_t> allocated = 0;
    std::atomic<int> compiling = 0;
    std::mutex programs_in_use;
    std::mutex compiling_for_members;
  };

  std::unique_ptr<backend::Driver> driver_;
  Device* real_;
  std::vector<std::string> notes_;
  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  std::shared_ptr<Stopwatch> stopwatch_ = std::make_shared<Stopwatch>();
  std::deque<std::pair<std::string, Program>> programs_;  // The most recently used is at the back.
};

}  // namespace myxo
