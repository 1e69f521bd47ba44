#include "app/devices.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cuda/discover.hpp"
#include "opencl/discover.hpp"

namespace myxo {
namespace {

struct Vendor {
  unsigned pci_id;
  std::string_view name;
  std::string_view packages;
};

constexpr std::array<Vendor, 3> vendors{
    {{0x8086, "Intel", "intel-opencl-icd"},
     {0x1002, "AMD", "rocm-opencl-icd (or, where that is not offered, try mesa-opencl-icd)"},
     {0x10de, "NVIDIA", "nvidia-driver and nvidia-opencl-icd"}}};

void append(Discovery& all, const Discovery& more) {
  all.devices.insert(all.devices.end(), more.devices.begin(), more.devices.end());
  all.notes.insert(all.notes.end(), more.notes.begin(), more.notes.end());
}

// Starting OpenCL takes a while, so it is left alone when CUDA has what is wanted.
Discovery find_candidates(const std::string& kind) {
  Discovery found;
  if (kind.empty() || kind == "cuda") found = cuda::discover();
  if (found.devices.empty() && kind != "cuda") append(found, opencl::discover());
  if (kind == "cpu")
    std::erase_if(found.devices, [](const FoundDevice& device) { return !device.info.is_cpu; });
  return found;
}

}  // namespace

std::vector<std::string> missing_drivers(const Path& cards, const std::vector<FoundDevice>& found) {
  std::set<unsigned> present;
  std::error_code ignored;
  for (const auto& card : std::filesystem::directory_iterator(cards, ignored)) {
    unsigned id = 0;
    std::ifstream(card.path() / "device/vendor") >> std::hex >> id;
    present.insert(id);
  }
  std::vector<std::string> notes;
  for (const Vendor& vendor : vendors) {
    const auto is_theirs = [&](const FoundDevice& device) {
      return !device.info.is_cpu && device.info.vendor == vendor.pci_id;
    };
    if (present.contains(vendor.pci_id) && std::ranges::none_of(found, is_theirs)) {
      notes.push_back(fmt::format("An {} graphics card is here, but no driver that Myxo can use. Install {}.",
                                  vendor.name, vendor.packages));
    }
  }
  return notes;
}

Discovery find_devices() {
  Discovery all = cuda::discover();
  append(all, opencl::discover());
  return all;
}

Device open_device(const std::string& choice) {
  const std::string kind = lower_case(trim(choice));
  const Place place{"--device " + choice};
  if (const auto index = parse_number<std::size_t>(kind)) {
    const Discovery all = find_devices();
    if (*index < all.devices.size()) return Device(all.devices[*index].open());
    throw Error::input(place, "there is no such device", "`myxo devices` lists them.");
  }
  if (!kind.empty() && kind != "cuda" && kind != "opencl" && kind != "cpu") {
    throw Error::input(place, "a device is cuda, opencl, cpu or a number from `myxo devices`");
  }
  const Discovery found = find_candidates(kind);
  for (const std::string& note : found.notes) fmt::print(stderr, "myxo: {}\n", note);
  if (!found.devices.empty()) return Device(found.devices.front().open());
  if (kind == "cuda") throw Error::failure("there is no CUDA device", "`myxo devices` lists what there is.");
  throw Error::failure("there is no device to run on", "Install pocl-opencl-icd to use the CPU.");
}

Device open_device_named(const std::string& backend, const std::string& name) {
  for (const FoundDevice& device : find_candidates(backend).devices) {
    if (device.info.name == name) return Device(device.open());
  }
  throw Error::failure(fmt::format("there is no device {} ({})", name, backend));
}

}  // namespace myxo
