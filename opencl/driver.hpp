#pragma once

#include <CL/cl.h>

#include <string_view>

#include "compute/backend.hpp"

namespace myxo::opencl {

void check(cl_int status, std::string_view action);

// Owns an OpenCL object, and releases it with `release`.
template <class Object, auto release>
using Handle =
    std::unique_ptr<std::remove_pointer_t<Object>, std::integral_constant<decltype(release), release>>;

using MemoryHandle = Handle<cl_mem, &clReleaseMemObject>;

// One device's context and its queue.
struct Context {
  cl_device_id device = nullptr;
  Handle<cl_context, &clReleaseContext> context;
  Handle<cl_command_queue, &clReleaseCommandQueue> queue;

  // A CPU driver may still be compiling a queued kernel on its own threads when the program exits.
  ~Context() { clFinish(queue.get()); }
};

cl_mem handle_of(const backend::Memory* memory);
cl_mem handle_of(const backend::Texture& texture);

backend::Compiled compile(const std::shared_ptr<Context>& context, const std::string& source,
                          const DeviceInfo& info);

std::unique_ptr<backend::Driver> open_driver(cl_device_id device, const DeviceInfo& info);

}  // namespace myxo::opencl
