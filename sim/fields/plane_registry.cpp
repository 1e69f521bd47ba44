#include "sim/fields/plane_registry.hpp"

#include <algorithm>

namespace myxo {
namespace {

const PlaneInfo* find_among(std::span<const PlaneInfo> planes, std::string_view name) {
  const auto found = std::ranges::find(planes, name, &PlaneInfo::name);
  return found != planes.end() ? &*found : nullptr;
}

}  // namespace

ElementType PlaneInfo::type() const {
  if (kind == PlaneKind::field) return ElementType::float32;
  return kind == PlaneKind::walls ? ElementType::uint8 : ElementType::int32;
}

PlaneRegistry::PlaneRegistry(const std::vector<Field>& fields, const std::vector<std::string>& layers) {
  std::vector<PlaneInfo> deposits;
  for (int i = 0; i < std::ssize(fields); ++i) {
    const int deposit_plane = fields[i].takes_deposits ? static_cast<int>(deposits.size()) : -1;
    planes_.push_back({fields[i].name, PlaneKind::field, i, deposit_plane});
    if (deposit_plane >= 0) deposits.push_back({fields[i].name, PlaneKind::deposits, deposit_plane});
  }
  for (int i = 0; i < std::ssize(layers); ++i) planes_.push_back({layers[i], PlaneKind::layer, i});
  planes_.push_back({"walls", PlaneKind::walls});
  planes_.insert(planes_.end(), deposits.begin(), deposits.end());
}

std::span<const PlaneInfo> PlaneRegistry::of_kind(PlaneKind kind) const {
  const auto found = std::ranges::equal_range(planes_, kind, {}, &PlaneInfo::kind);
  return {found.begin(), found.end()};
}

std::vector<std::string> PlaneRegistry::visible_names() const {
  std::vector<std::string> names;
  for (const PlaneInfo& plane : visible()) names.push_back(plane.name);
  return names;
}

const PlaneInfo* PlaneRegistry::find(std::string_view name) const {
  return find_among(visible(), name);
}

const PlaneInfo* PlaneRegistry::find(std::string_view name, PlaneKind kind) const {
  return find_among(of_kind(kind), name);
}

}  // namespace myxo
