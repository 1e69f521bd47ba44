#pragma once

#include <array>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "compute/device.hpp"
#include "render/compositor.hpp"

namespace myxo {

// Carries frames from the device to a compositor and a recorder, which work on another thread. The queue has
// a fixed length, so memory use does not grow however slow the encoder is. An error on that thread is thrown
// by the next call.
class FrameQueue {
 public:
  FrameQueue(Device& device, Size size, std::unique_ptr<Recorder> recorder, const ClipPlan& plan = {});
  FrameQueue(const FrameQueue&) = delete;
  FrameQueue& operator=(const FrameQueue&) = delete;
  // The recorder still gets the frames that are waiting.
  ~FrameQueue();

  bool has_room();
  // Waits for room, but not for the device. The frame is recorded `copies` times.
  void add(const Buffer& pixels, FrameExtras extras, int copies = 1);
  void finish();
  // Ends the recording early, and returns a sentence that says where its frames are.
  std::string cut_short();

 private:
  struct Slot {
    std::unique_ptr<backend::Readback> pixels;
    FrameExtras extras;
    int copies = 1;
  };

  std::span<std::byte> fetch(const Slot& slot);
  void record_frames();
  void drain();
  void throw_any_failure();

  Size size_;
  std::unique_ptr<Recorder> recorder_;
  Compositor compositor_;
  // One is being encoded, one is crossing the bus, and one is ready for the frame that is being painted.
  std::array<Slot, 3> slots_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t added_ = 0;
  std::uint64_t recorded_ = 0;
  bool closed_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace myxo
