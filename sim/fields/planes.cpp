#include "sim/fields/planes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace myxo {
namespace {

// Calls `action` with a value of the C++ type that `type` names.
auto with_element(ElementType type, const auto& action) {
  if (type == ElementType::float32) return action(float{});
  if (type == ElementType::int32) return action(std::int32_t{});
  return action(std::uint8_t{});
}

Program plane_program(Device& device) {
  return device.compile(
      Source("sim/fields/diffuse.cl").include("sim/fields/runs.cl").include("sim/fields/planes.cl"));
}

}  // namespace

Capsule capsule_of(const Stroke& stroke) {
  const glm::vec2 from = stroke.from;
  const glm::vec2 to = stroke.to;
  // A thinner line could slip between the cells' centres and leave gaps in a wall.
  return {from.x, from.y, to.x, to.y, static_cast<float>(std::max(stroke.radius, 0.71))};
}

std::vector<std::uint64_t> Planes::buffer_sizes(const PlaneRegistry& registry, Size size) {
  const std::uint64_t count = padded_cells(size);
  const auto bytes = [&](PlaneKind kind) { return 4 * count * registry.count(kind); };
  return {bytes(PlaneKind::field),
          bytes(PlaneKind::field),
          bytes(PlaneKind::deposits),
          bytes(PlaneKind::layer),
          bytes(PlaneKind::layer),
          count,
          count};
}

Planes::Planes(Device& device, const PlaneRegistry& registry, Size size)
    : registry_(registry),
      grid_{size.width, size.height, pitch_of(size), 1, 1, 0},
      is_on_cpu_(device.info().is_cpu),
      kernels_(plane_program(device)) {
  const std::vector<std::uint64_t> sizes = buffer_sizes(registry, size);
  auto bytes = sizes.begin();
  for (Buffer* each : {&fields, &next_fields, &deposits, &layers, &layer_changes, &walls, &closed})
    *each = device.buffer(*bytes++);
}

Buffer Planes::* Planes::member_for(PlaneKind kind) {
  constexpr std::array members{&Planes::fields, &Planes::layers, &Planes::walls, &Planes::deposits};
  return members.at(static_cast<std::size_t>(kind));
}

Plane Planes::plane(const PlaneInfo& info) const {
  return {&(this->*member_for(info.kind)),
          info.type(),
          cells() * info.index,
          grid_.width,
          grid_.height,
          grid_.pitch};
}

Plane Planes::slopes(const PlaneInfo& field, Slope slope) {
  kernels_["find_slopes"].launch(Range::plane(grid_.width, grid_.height), fields, field.index, closed, grid_,
                                 static_cast<int>(slope), next_fields);
  return {&next_fields, ElementType::float32, 0, grid_.width, grid_.height, grid_.pitch};
}

void Planes::close_neighbours(glm::ivec2 corner, glm::ivec2 extent) {
  extent = glm::min(extent, glm::ivec2(grid_.width, grid_.height));
  kernels_["close_neighbours"].launch(Range::plane(extent.x, extent.y), walls, closed, fields,
                                      registry_.count(PlaneKind::field), grid_, corner.x, corner.y, extent.x,
                                      extent.y);
}

void Planes::set_edges(bool wraps_x, bool wraps_y) {
  if (wraps_x == (grid_.wraps_x != 0) && wraps_y == (grid_.wraps_y != 0)) return;
  grid_.wraps_x = wraps_x ? 1 : 0;
  grid_.wraps_y = wraps_y ? 1 : 0;
  close_neighbours();
}

void Planes::walls_changed() {
  grid_.has_walls = 1;
  close_neighbours();
}

void Planes::commit_layers() {
  const std::uint64_t quads = cells() / 4 * registry_.count(PlaneKind::layer);
  // A CPU wants few items. A card wants many, but no more than 32 bits can number.
  const auto each = static_cast<std::uint32_t>(is_on_cpu_ ? 4096 : (quads >> 31) + 1);
  kernels_["commit_layers"].launch({.x = (quads + each - 1) / each, .group_x = is_on_cpu_ ? 1U : 128U},
                                   layers, layer_changes, quads, each);
}

void Planes::brush(const PlaneInfo& info, const Capsule& stroke, float amount) {
  const glm::vec2 from(stroke.from_x, stroke.from_y);
  const glm::vec2 to(stroke.to_x, stroke.to_y);
  const glm::vec2 sides(grid_.width, grid_.height);
  const glm::ivec2 corner = glm::clamp(glm::min(from, to) - stroke.radius, glm::vec2(0), sides);
  const glm::ivec2 end = glm::clamp(glm::max(from, to) + stroke.radius + 1.0F, glm::vec2(0), sides);
  kernels_["brush_plane"].launch(Range::plane(end.x - corner.x, end.y - corner.y), buffer(info.kind),
                                 static_cast<int>(info.type()), info.index, walls, grid_, stroke, corner.x,
                                 corner.y, amount);
  if (info.kind != PlaneKind::walls) return;
  if (amount > 0) grid_.has_walls = 1;
  close_neighbours(corner - 1, end - corner + 2);
}

std::vector<double> Planes::read(const Plane& plane) {
  return with_element(plane.type, [&]<class Element>(Element) {
    const auto padded =
        plane.buffer->read<Element>(static_cast<std::size_t>(plane.pitch) * plane.height, plane.first);
    std::vector<double> values;
    values.reserve(padded.size());
    for (auto row = padded.begin(); row != padded.end(); row += plane.pitch) {
      values.insert(values.end(), row, row + plane.width);
    }
    return values;
  });
}

void Planes::write(const PlaneInfo& info, std::span<const double> values) {
  with_element(info.type(), [&]<class Element>(Element) {
    std::vector<Element> padded(cells());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto value = static_cast<Element>(values[i]);
      const bool is_tiny = std::abs(static_cast<float>(value)) < 1e-30F;
      padded[i / grid_.width * grid_.pitch + i % grid_.width] = is_tiny ? Element{} : value;
    }
    buffer(info.kind).write(padded, plane(info).first);
  });
  if (info.kind == PlaneKind::walls || grid_.has_walls != 0) walls_changed();
}

double Planes::read_cell(const PlaneInfo& info, glm::ivec2 cell) const {
  Plane one = plane(info);
  one.first += static_cast<std::uint64_t>(cell.y) * grid_.pitch + cell.x;
  one.width = one.height = one.pitch = 1;
  return read(one).front();
}

void Planes::copy_matching(const Planes& old) {
  for (const PlaneInfo& info : registry_.all()) {
    const PlaneInfo* match = old.registry_.find(info.name, info.kind);
    if (match == nullptr || info.kind == PlaneKind::walls) continue;
    const Plane from = old.plane(*match);
    kernels_["copy_plane"].launch(Range::plane(grid_.width, grid_.height), *from.buffer, from.first,
                                  buffer(info.kind), plane(info).first, grid_);
  }
  walls.copy_from(old.walls);
  if (old.grid_.has_walls != 0) walls_changed();
}

}  // namespace myxo
