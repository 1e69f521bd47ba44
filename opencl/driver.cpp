#include "opencl/driver.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "base/error.hpp"
#include "compute/host_memory.hpp"

namespace myxo::opencl {
namespace {

class Memory final : public backend::Memory {
 public:
  Memory(std::shared_ptr<Context> context, std::size_t size) : context_(std::move(context)) {
    cl_int status = CL_SUCCESS;
    handle_.reset(clCreateBuffer(context_->context.get(), CL_MEM_READ_WRITE, size, nullptr, &status));
    check(status, "allocate a buffer");
  }

  cl_mem handle() const { return handle_.get(); }

  void write(std::size_t offset, std::span<const std::byte> bytes) override {
    check(clEnqueueWriteBuffer(queue(), handle(), CL_TRUE, offset, bytes.size(), bytes.data(), 0, nullptr,
                               nullptr),
          "write a buffer");
  }

  void read(std::size_t offset, std::span<std::byte> bytes) const override {
    check(clEnqueueReadBuffer(queue(), handle(), CL_TRUE, offset, bytes.size(), bytes.data(), 0, nullptr,
                              nullptr),
          "read a buffer");
  }

  void fill(std::uint8_t byte, std::size_t size) override {
    // Drivers store one pattern at a time, so use the widest that divides the size.
    std::array<std::uint8_t, 16> pattern{};
    pattern.fill(byte);
    const std::size_t width = std::min(pattern.size(), size & (~size + 1));
    check(clEnqueueFillBuffer(queue(), handle(), pattern.data(), width, 0, size, 0, nullptr, nullptr),
          "fill a buffer");
  }

  void copy_from(const backend::Memory& source, std::size_t size) override {
    check(clEnqueueCopyBuffer(queue(), handle_of(&source), handle(), 0, 0, size, 0, nullptr, nullptr),
          "copy a buffer");
  }

 private:
  cl_command_queue queue() const { return context_->queue.get(); }

  std::shared_ptr<Context> context_;
  MemoryHandle handle_;
};

class Texture final : public backend::Texture {
 public:
  Texture(std::shared_ptr<Context> context, const ImageShape& shape)
      : context_(std::move(context)), region_{shape.width, shape.height, 1} {
    const cl_channel_type type = shape.format == PixelFormat::rgba8 ? CL_UNORM_INT8 : CL_FLOAT;
    const cl_image_format format{CL_RGBA, type};
    const cl_image_desc description{
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = shape.width, .image_height = shape.height};
    cl_int status = CL_SUCCESS;
    handle_.reset(
        clCreateImage(context_->context.get(), CL_MEM_READ_WRITE, &format, &description, nullptr, &status));
    check(status, "allocate an image");
  }

  cl_mem handle() const { return handle_.get(); }

  void write(std::span<const std::byte> pixels) override {
    check(clEnqueueWriteImage(context_->queue.get(), handle(), CL_TRUE, origin.data(), region_.data(), 0, 0,
                              pixels.data(), 0, nullptr, nullptr),
          "write an image");
  }

  void read(std::span<std::byte> pixels) const override {
    check(clEnqueueReadImage(context_->queue.get(), handle(), CL_TRUE, origin.data(), region_.data(), 0, 0,
                             pixels.data(), 0, nullptr, nullptr),
          "read an image");
  }

 private:
  static constexpr std::array<std::size_t, 3> origin{};

  std::shared_ptr<Context> context_;
  std::array<std::size_t, 3> region_;
  MemoryHandle handle_;
};

// Drivers pin the memory of a buffer that they allocate on the host, so such a buffer is kept mapped.
class Readback final : public backend::Readback {
 public:
  Readback(std::shared_ptr<Context> context, std::size_t size) : context_(std::move(context)) {
    cl_int status = CL_SUCCESS;
    pinned_.reset(clCreateBuffer(context_->context.get(), CL_MEM_ALLOC_HOST_PTR, size, nullptr, &status));
    check(status, "pin host memory");
    void* const start = clEnqueueMapBuffer(queue(), pinned_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                           size, 0, nullptr, nullptr, &status);
    check(status, "pin host memory");
    host_ = {static_cast<std::byte*>(start), size};
  }

  ~Readback() override {
    clEnqueueUnmapMemObject(queue(), pinned_.get(), host_.data(), 0, nullptr, nullptr);
    clFinish(queue());
  }

  void begin(const backend::Memory& source) override {
    cl_event event = nullptr;
    check(clEnqueueReadBuffer(queue(), handle_of(&source), CL_FALSE, 0, host_.size(), host_.data(), 0,
                              nullptr, &event),
          "read a buffer");
    arrived_.reset(event);
    check(clFlush(queue()), "read a buffer");
  }

  std::span<std::byte> wait() override {
    cl_event event = arrived_.get();
    check(clWaitForEvents(1, &event), "read a buffer");
    return host_;
  }

 private:
  cl_command_queue queue() const { return context_->queue.get(); }

  std::shared_ptr<Context> context_;
  MemoryHandle pinned_;
  std::span<std::byte> host_;
  Handle<cl_event, &clReleaseEvent> arrived_;
};

class Driver final : public backend::Driver {
 public:
  Driver(cl_device_id device, DeviceInfo info) : info_(std::move(info)) {
    cl_int status = CL_SUCCESS;
    context_->device = device;
    context_->context.reset(clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status));
    check(status, "open the device");
    context_->queue.reset(
        clCreateCommandQueue(context_->context.get(), device, CL_QUEUE_PROFILING_ENABLE, &status));
    check(status, "make a queue");
  }

  const DeviceInfo& info() const override { return info_; }

  std::uint64_t free_memory(std::uint64_t allocated) const override {
    // OpenCL cannot tell how much memory other programs use. For a device that uses host memory, Linux can.
    const std::uint64_t unused = info_.memory - std::min(allocated, info_.memory);
    if (!info_.uses_host_memory) return unused;
    std::ifstream meminfo("/proc/meminfo");
    return std::min(unused, available_host_memory(meminfo).value_or(unused));
  }

  std::unique_ptr<backend::Memory> allocate(std::size_t size) override {
    return std::make_unique<Memory>(context_, size);
  }

  std::unique_ptr<backend::Texture> allocate(const ImageShape& shape) override {
    return std::make_unique<Texture>(context_, shape);
  }

  std::unique_ptr<backend::Readback> readback(std::size_t size) override {
    return std::make_unique<Readback>(context_, size);
  }

  backend::Compiled compile(const std::string& source) override {
    return opencl::compile(context_, source, info_);
  }

  void finish() override { check(clFinish(context_->queue.get()), "finish its work"); }

 private:
  DeviceInfo info_;
  std::shared_ptr<Context> context_ = std::make_shared<Context>();
};

const char* advice_for(cl_int status) {
  switch (status) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
      return "The device is out of memory: close other programs, or use a smaller world.";
    case CL_OUT_OF_RESOURCES:
      return "The card may be out of memory, or its driver may have stopped a rule that took too long. "
             "Restart Myxo with a smaller world or shorter loops, or with --device cpu.";
    default:
      return "";
  }
}

}  // namespace

void check(cl_int status, std::string_view action) {
  if (status == CL_SUCCESS) return;
  throw Error::failure(fmt::format("OpenCL could not {} (error {})", action, status), advice_for(status));
}

cl_mem handle_of(const backend::Memory* memory) {
  return memory == nullptr ? nullptr : dynamic_cast<const Memory&>(*memory).handle();
}

cl_mem handle_of(const backend::Texture& texture) {
  return dynamic_cast<const Texture&>(texture).handle();
}

std::unique_ptr<backend::Driver> open_driver(cl_device_id device, const DeviceInfo& info) {
  return std::make_unique<Driver>(device, info);
}

}  // namespace myxo::opencl
