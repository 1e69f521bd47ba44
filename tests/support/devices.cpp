#include "tests/support/devices.hpp"

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cuda/discover.hpp"
#include "opencl/discover.hpp"

namespace myxo::test {
namespace {

Discovery discover(const std::string& kind) {
  Discovery found = kind == "cuda" ? cuda::discover() : opencl::discover();
  std::erase_if(found.devices,
                [&](const FoundDevice& device) { return device.info.is_cpu != (kind == "cpu"); });
  return found;
}

std::string explain_absence(const std::string& kind) {
  return fmt::format("there is no {} device. {}", kind, join(discover(kind).notes, " "));
}

// Drivers unload in an unknown order at exit, so the devices are closed as soon as the last test ends.
class SharedDevices : public testing::Environment {
 public:
  // Returns null if the machine has no such device.
  Device* find(const std::string& kind) {
    const auto [entry, is_new] = devices_.try_emplace(kind);
    if (is_new) {
      const Discovery found = discover(kind);
      if (!found.devices.empty()) entry->second = std::make_unique<Device>(found.devices.front().open());
    }
    return entry->second.get();
  }

  void TearDown() override { devices_.clear(); }

 private:
  std::map<std::string, std::unique_ptr<Device>> devices_;
};

// GoogleTest owns an environment, and must be given it before the first test starts.
SharedDevices& shared_devices =
    dynamic_cast<SharedDevices&>(*testing::AddGlobalTestEnvironment(new SharedDevices));

}  // namespace

Device& cpu_device() {
  if (Device* device = shared_devices.find("cpu")) return *device;
  throw Error::failure(explain_absence("cpu") + "The tests need one", "Install pocl-opencl-icd.");
}

void OnEachDevice::SetUp() {
  device_ = shared_devices.find(GetParam());
  if (device_ == nullptr) GTEST_SKIP() << explain_absence(GetParam());
}

Device OnEachDevice::open_private_device() {
  return Device(discover(GetParam()).devices.at(0).open());
}

}  // namespace myxo::test
