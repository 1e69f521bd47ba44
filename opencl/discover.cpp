#include "opencl/discover.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "opencl/driver.hpp"

namespace myxo::opencl {
namespace {

template <class Value>
Value query(cl_device_id device, cl_device_info what) {
  Value value{};
  check(clGetDeviceInfo(device, what, sizeof value, &value, nullptr), "ask about a device");
  return value;
}

DeviceInfo describe(cl_device_id device) {
  const auto name = query<std::array<char, 1024>>(device, CL_DEVICE_NAME);
  return {.backend = "opencl",
          .name = std::string(trim(name.data())),
          .is_cpu = (query<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) == 0,
          .memory = query<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
          .largest_buffer = query<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
          .local_memory = query<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE),
          .compute_units = query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
          .vendor = query<cl_uint>(device, CL_DEVICE_VENDOR_ID)};
}

bool rounds_exactly(cl_device_id device, const DeviceInfo& info) {
  // The simulator that checks kernels for races does not claim to, but it uses the host's arithmetic.
  if (info.name.starts_with("Oclgrind")) return true;
  const auto abilities = query<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  return (abilities & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
}

std::vector<cl_device_id> all_devices() {
  // With no platform or no device these calls fail and leave their counts at 0, which is the answer.
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::vector<cl_platform_id> platforms(count);
  if (count > 0) clGetPlatformIDs(count, platforms.data(), nullptr);

  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : platforms) {
    count = 0;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (count == 0) continue;
    devices.resize(devices.size() + count);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, &devices[devices.size() - count], nullptr);
  }
  return devices;
}

}  // namespace

Discovery discover() {
  Discovery found;
  for (cl_device_id device : all_devices()) {
    const DeviceInfo info = describe(device);
    if (rounds_exactly(device, info)) {
      found.devices.push_back({info, [device, info] { return open_driver(device, info); }});
    } else {
      found.notes.push_back(fmt::format(
          "{} is not used: its OpenCL driver does not round division exactly, so its runs would differ.",
          info.name));
    }
  }
  std::ranges::stable_partition(found.devices, [](const FoundDevice& device) { return !device.info.is_cpu; });
  return found;
}

}  // namespace myxo::opencl
