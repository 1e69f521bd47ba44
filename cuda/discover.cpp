#include "cuda/discover.hpp"

#include <array>

#include "cuda/driver.hpp"
#include "cuda/nvrtc.hpp"

namespace myxo::cuda {
namespace {

int attribute(CUdevice device, CUdevice_attribute which) {
  int value = 0;
  check(api().cuDeviceGetAttribute(&value, which, device), "ask about a card");
  return value;
}

FoundDevice describe(int index, std::size_t number) {
  CUdevice device = 0;
  std::array<char, 256> name{};
  std::size_t memory = 0;
  check(api().cuDeviceGet(&device, index), "find a card");
  check(api().cuDeviceGetName(name.data(), name.size(), device), "ask about a card");
  check(api().cuDeviceTotalMem(&memory, device), "ask about a card");
  const int architecture = 10 * attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                           attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  require_compiler(architecture);

  const DeviceInfo info{
      .backend = "cuda",
      .name = name.data(),
      .number = number,
      .divides_exactly = !fallbacks_are_forced(),
      .memory = memory,
      .largest_buffer = memory,
      .local_memory =
          static_cast<std::uint64_t>(attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK)),
      .compute_units = static_cast<unsigned>(attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)),
      .vendor = pci_nvidia};
  return {info, [=] { return open_driver(device, info, architecture); }};
}

int count_cards() {
  const CUresult status = api().cuInit(0);
  if (status == CUDA_ERROR_NO_DEVICE) return 0;
  check(status, "start");
  int version = 0;
  check(api().cuDriverGetVersion(&version), "start");
  if (version / 1000 < MYXO_CUDA_MAJOR) {
    throw Error::failure(fmt::format("the NVIDIA driver is too old for CUDA {}", MYXO_CUDA_MAJOR));
  }
  int count = 0;
  check(api().cuDeviceGetCount(&count), "count cards");
  return count;
}

}  // namespace

Discovery discover() {
  Discovery found;
  if (!driver_is_installed()) return found;
  const auto or_note = [&](const auto& attempt) {
    try {
      attempt();
    } catch (const Error& error) {
      found.notes.push_back(fmt::format("CUDA is not used: {}.", error.what()));
    }
  };
  int count = 0;
  or_note([&] { count = count_cards(); });
  for (int index = 0; index < count; ++index)
    or_note([&] { found.devices.push_back(describe(index, found.devices.size())); });
  return found;
}

}  // namespace myxo::cuda
