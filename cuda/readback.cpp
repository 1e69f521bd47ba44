#include "cuda/driver.hpp"

namespace myxo::cuda {
namespace {

// The source is first copied within the card, which takes microseconds and frees it for the next frame. The
// slow copy across the bus then has a stream of its own, and runs beside the kernels.
class Readback final : public backend::Readback {
 public:
  Readback(std::shared_ptr<Context> context, std::unique_ptr<backend::Memory> staging, std::size_t size)
      : context_(std::move(context)), staging_(std::move(staging)), size_(size) {}

  ~Readback() override {
    const Api& cuda = context_->use();
    if (stream_ != nullptr) {
      cuda.cuStreamSynchronize(stream_);
      cuda.cuStreamDestroy(stream_);
    }
    if (staged_ != nullptr) cuda.cuEventDestroy(staged_);
    if (arrived_ != nullptr) cuda.cuEventDestroy(arrived_);
    if (host_ != nullptr) cuda.cuMemFreeHost(host_);
  }

  // This is separate from the constructor so that, after a failure, the destructor releases whatever was
  // made.
  void allocate() {
    const Api& cuda = context_->use();
    check(cuda.cuMemAllocHost(&host_, size_), "pin host memory");
    check(cuda.cuStreamCreate(&stream_, CU_STREAM_NON_BLOCKING), "make a stream");
    check(cuda.cuEventCreate(&staged_, CU_EVENT_DISABLE_TIMING), "make an event");
    check(cuda.cuEventCreate(&arrived_, CU_EVENT_DISABLE_TIMING | CU_EVENT_BLOCKING_SYNC), "make an event");
  }

  void begin(const backend::Memory& source) override {
    staging_->copy_from(source, size_);
    const Api& cuda = context_->use();
    check(cuda.cuEventRecord(staged_, nullptr), "read a buffer");
    check(cuda.cuStreamWaitEvent(stream_, staged_, 0), "read a buffer");
    check(cuda.cuMemcpyDtoHAsync(host_, address_of(staging_.get()), size_, stream_), "read a buffer");
    check(cuda.cuEventRecord(arrived_, stream_), "read a buffer");
  }

  std::span<std::byte> wait() override {
    check(context_->use().cuEventSynchronize(arrived_), "read a buffer");
    return {static_cast<std::byte*>(host_), size_};
  }

 private:
  std::shared_ptr<Context> context_;
  std::unique_ptr<backend::Memory> staging_;
  std::size_t size_;
  void* host_ = nullptr;
  CUstream stream_ = nullptr;
  CUevent staged_ = nullptr;
  CUevent arrived_ = nullptr;
};

}  // namespace

std::unique_ptr<backend::Readback> make_readback(const std::shared_ptr<Context>& context,
                                                 std::unique_ptr<backend::Memory> staging, std::size_t size) {
  auto readback = std::make_unique<Readback>(context, std::move(staging), size);
  readback->allocate();
  return readback;
}

}  // namespace myxo::cuda
