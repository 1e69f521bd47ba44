#pragma once

#include "compute/backend.hpp"
#include "cuda/api.hpp"

namespace myxo::cuda {

// A card's primary context. All work but a readback goes on its default stream.
class Context {
 public:
  explicit Context(CUdevice device);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  CUdevice device() const { return device_; }
  // Makes this the calling thread's context, and returns the functions that then act on it.
  const Api& use() const;

 private:
  const Api& api_ = api();
  CUdevice device_;
  CUcontext context_ = nullptr;
};

// What a kernel receives for an image: the Surface of cuda/prelude.cl.
struct Surface {
  CUsurfObject object = 0;
  int holds_floats = 0;
};

const CUdeviceptr& address_of(const backend::Memory* memory);
const Surface& surface_of(const backend::Texture& texture);

backend::Compiled compile(const std::shared_ptr<Context>& context, const std::string& source,
                          int architecture);

// The copy goes through `staging`, which must be as large as the readback.
std::unique_ptr<backend::Readback> make_readback(const std::shared_ptr<Context>& context,
                                                 std::unique_ptr<backend::Memory> staging, std::size_t size);

std::unique_ptr<backend::Driver> open_driver(CUdevice device, const DeviceInfo& info, int architecture);

}  // namespace myxo::cuda
