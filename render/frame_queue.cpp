#include "render/frame_queue.hpp"

namespace myxo {

FrameQueue::FrameQueue(Device& device, Size size, std::unique_ptr<Recorder> recorder, const ClipPlan& plan)
    : size_(size), recorder_(std::move(recorder)), compositor_(size, plan) {
  for (Slot& slot : slots_) slot.pixels = device.readback(frame_bytes(size));
  thread_ = std::thread([this] { record_frames(); });
}

FrameQueue::~FrameQueue() {
  drain();
}

bool FrameQueue::has_room() {
  const std::scoped_lock lock(mutex_);
  throw_any_failure();
  return added_ - recorded_ < slots_.size();
}

void FrameQueue::add(const Buffer& pixels, FrameExtras extras, int copies) {
  if (pixels.size() != frame_bytes(size_)) throw Error::failure("the frame is not of the recording's size");
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return failure_ || added_ - recorded_ < slots_.size(); });
  throw_any_failure();
  Slot& slot = slots_.at(added_ % slots_.size());
  slot.pixels->begin(*pixels.memory());
  slot.extras = std::move(extras);
  slot.copies = copies;
  ++added_;
  changed_.notify_all();
}

void FrameQueue::finish() {
  drain();
  throw_any_failure();
  recorder_->finish();
}

std::string FrameQueue::cut_short() {
  drain();
  throw_any_failure();
  return recorder_->cut_short();
}

// An error from the device must say where the frames are, as the recorder's own errors do.
std::span<std::byte> FrameQueue::fetch(const Slot& slot) {
  try {
    return slot.pixels->wait();
  } catch (const Error& error) {
    throw Error::failure(error.what(), recorder_->cut_short());
  }
}

void FrameQueue::record_frames() {
  std::unique_lock lock(mutex_);
  while (!failure_) {
    changed_.wait(lock, [&] { return closed_ || recorded_ < added_; });
    if (recorded_ == added_) return;
    const Slot& slot = slots_.at(recorded_ % slots_.size());
    lock.unlock();
    std::exception_ptr failure;
    try {
      compositor_.record(fetch(slot), slot.extras, slot.copies, *recorder_);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
    ++recorded_;
    changed_.notify_all();
  }
}

void FrameQueue::drain() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
}

void FrameQueue::throw_any_failure() {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace myxo
