#include "opencl/discover.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "opencl/driver.hpp"
#include "opencl/pocl_cache.hpp"

namespace myxo::opencl {
namespace {

template <class Value>
Value query(cl_device_id device, cl_device_info what) {
  Value value{};
  check(clGetDeviceInfo(device, what, sizeof value, &value, nullptr), "ask about a device");
  return value;
}

std::string platform_of(cl_device_id device) {
  cl_platform_id platform = nullptr;
  check(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), static_cast<void*>(&platform),
                        nullptr),
        "ask about a device");
  std::array<char, 1024> name{};
  check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, name.size(), name.data(), nullptr),
        "ask about a driver");
  return name.data();
}

DeviceInfo describe(cl_device_id device) {
  const auto abilities = query<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  return {.backend = "opencl",
          .name = readable_name(query<std::array<char, 1024>>(device, CL_DEVICE_NAME).data()),
          .platform = platform_of(device),
          .is_cpu = (query<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) == 0,
          .uses_host_memory = query<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE,
          .divides_exactly = (abilities & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
          .keeps_denormals = (abilities & CL_FP_DENORM) != 0,
          .memory = query<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
          .largest_buffer = query<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
          .local_memory = query<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE),
          .compute_units = query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
          .vendor = query<cl_uint>(device, CL_DEVICE_VENDOR_ID)};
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

bool is_better(const DeviceInfo& one, const DeviceInfo& other) {
  const auto drawbacks = [](const DeviceInfo& info) {
    return std::tuple{info.is_cpu, info.uses_host_memory, !info.keeps_denormals, !info.divides_exactly};
  };
  return drawbacks(one) < drawbacks(other);
}

std::string readable_name(std::string_view reported) {
  std::string_view name = trim(reported);
  // PoCL writes "DRIVER-PROCESSOR_FAMILY-MODEL", where only the model has capitals or spaces.
  if (name.starts_with("pthread-") || name.starts_with("cpu-") || name.starts_with("basic-")) {
    const std::size_t in_model = name.find_first_of(" ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (in_model == std::string_view::npos) return "CPU";
    name.remove_prefix(name.rfind('-', in_model) + 1);
  }
  // Mesa ends with a list of versions in brackets.
  const std::size_t bracket = name.rfind(" (");
  if (name.ends_with(')') && name.find(", ", bracket) != std::string_view::npos)
    name = name.substr(0, bracket);
  return std::string(trim(name));
}

Discovery discover() {
  Discovery found;
  static const std::optional<std::string> cache_note = prepare_pocl_cache();
  if (cache_note) found.notes.push_back(*cache_note);

  std::vector<std::pair<DeviceInfo, cl_device_id>> described;
  for (cl_device_id device : all_devices()) {
    try {
      described.emplace_back(describe(device), device);
    } catch (const Error& error) {
      found.notes.push_back(fmt::format("A device is not used: {}.", error.what()));
    }
  }
  std::ranges::stable_sort(described, is_better, &std::pair<DeviceInfo, cl_device_id>::first);
  for (auto& [info, device] : described) {
    info.number = found.devices.size();
    info.divides_exactly = info.divides_exactly && !fallbacks_are_forced();
    found.devices.push_back({info, std::bind_front(open_driver, device, info)});
  }
  return found;
}

}  // namespace myxo::opencl
