#pragma once

#include <span>

#include "compute/tally.hpp"

namespace myxo {

// A plane holds one value for each cell. The planes of one kind share a buffer.
enum class PlaneKind : std::uint8_t {
  field,     // An amount that diffuses and evaporates, such as a pheromone.
  layer,     // A whole number that stays in its cell.
  walls,     // 1 in a wall, and 0 elsewhere.
  deposits,  // What has been added to a field since it last diffused, in fixed point.
};

struct PlaneInfo {
  std::string name;  // A plane of deposits has the name of its field.
  PlaneKind kind = PlaneKind::field;
  int index = 0;           // Among the planes of its kind.
  int deposit_plane = -1;  // For a field that takes deposits, the index of their plane.

  ElementType type() const;
};

// The one list of a world's planes. Hashing, saving, loading, live edits, brushes and painting all walk it.
class PlaneRegistry {
 public:
  struct Field {
    std::string name;
    bool takes_deposits = false;
  };

  explicit PlaneRegistry(const std::vector<Field>& fields = {}, const std::vector<std::string>& layers = {});

  // In the order of PlaneKind, which hashes and snapshots rely on.
  std::span<const PlaneInfo> all() const { return planes_; }
  std::span<const PlaneInfo> of_kind(PlaneKind kind) const;
  std::span<const PlaneInfo> fields() const { return of_kind(PlaneKind::field); }
  std::span<const PlaneInfo> layers() const { return of_kind(PlaneKind::layer); }
  const PlaneInfo& walls() const { return of_kind(PlaneKind::walls).front(); }
  int count(PlaneKind kind) const { return static_cast<int>(of_kind(kind).size()); }

  // The planes that users see and name, which are all but the deposits.
  std::span<const PlaneInfo> visible() const {
    return all().first(planes_.size() - count(PlaneKind::deposits));
  }
  std::vector<std::string> visible_names() const;

  // Both return null if there is no such plane. The first looks among the visible planes.
  const PlaneInfo* find(std::string_view name) const;
  const PlaneInfo* find(std::string_view name, PlaneKind kind) const;

 private:
  std::vector<PlaneInfo> planes_;
};

}  // namespace myxo
