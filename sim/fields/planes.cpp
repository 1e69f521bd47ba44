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

}  // namespace

int GroundPlan::strip_rows() const {
  return cells() < 1 << 16 ? 1 : static_cast<int>(std::clamp<std::uint64_t>(cells() >> 21, 2, 16));
}

std::vector<std::uint64_t> GroundPlan::buffer_sizes() const {
  const std::uint64_t plane = cells() * 4;
  const std::uint64_t deposits = plane * deposit_planes;
  const int rows = strip_rows();
  const std::uint64_t dirty_masks =
      std::uint64_t{8} * ((pitch() + 7) / 8) * ((size.height + rows - 1) / rows) * deposit_planes;
  return {plane * fields, plane * fields, deposits,       deposits, dirty_masks,
          dirty_masks,         plane * layers, plane * layers, cells(),  cells()};
}

Capsule capsule_of(const Stroke& stroke) {
  const glm::vec2 from = stroke.from;
  const glm::vec2 to = stroke.to;
  // A thinner line could slip between the cells' centres and leave gaps in a wall.
  return {from.x, from.y, to.x, to.y, static_cast<float>(std::max(stroke.radius, 0.71))};
}

Planes::Planes(Device& device, const GroundPlan& plan, Diffuser diffuser)
    : device_(device),
      plan_(plan),
      grid_{plan.size.width, plan.size.height, plan.pitch(), 1, 1, 0},
      diffuser_(diffuser) {
  const std::vector<std::uint64_t> sizes = plan.buffer_sizes();
  auto size = sizes.begin();
  for (Buffer* buffer : {&fields, &next_fields, &deposits, &old_deposits_, &stains_, &old_stains_, &layers,
                         &layer_changes, &walls, &closed}) {
    *buffer = device.buffer(*size++);
  }
  const Program program = device.compile(
      Source("sim/fields/diffuse.cl").include("sim/fields/runs.cl").include("sim/fields/planes.cl"));
  constexpr std::array diffusers{"diffuse_cells", "diffuse_strips", "diffuse_runs"};
  diffuse_ = program.kernel(diffusers.at(static_cast<std::size_t>(diffuser)));
  close_neighbours_ = program.kernel("close_neighbours");
  commit_layers_ = program.kernel("commit_layers");
  find_slopes_ = program.kernel("find_slopes");
  copy_plane_ = program.kernel("copy_plane");
  brush_plane_ = program.kernel("brush_plane");
}

void Planes::close_neighbours(glm::ivec2 corner, glm::ivec2 size) {
  size = glm::min(size, glm::ivec2(grid_.width, grid_.height));
  close_neighbours_.launch(Range::plane(size.x, size.y), walls, closed, fields, plan_.fields, grid_, corner.x,
                           corner.y, size.x, size.y);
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
  const std::uint64_t count = plan_.cells() * plan_.layers;
  const std::uint64_t row = std::min<std::uint64_t>(count, 1 << 24);
  if (count > 0) commit_layers_.launch({row, (count + row - 1) / row}, layers, layer_changes, count);
}

void Planes::copy(const Plane& from, const Plane& to) {
  copy_plane_.launch(Range::plane(grid_.width, grid_.height), *from.buffer, from.first, *to.buffer, to.first,
                     grid_);
}

void Planes::brush(PlaneId id, const Capsule& stroke, float amount) {
  const glm::vec2 from(stroke.from_x, stroke.from_y);
  const glm::vec2 to(stroke.to_x, stroke.to_y);
  const glm::vec2 size(grid_.width, grid_.height);
  const glm::ivec2 corner = glm::clamp(glm::min(from, to) - stroke.radius, glm::vec2(0), size);
  const glm::ivec2 end = glm::clamp(glm::max(from, to) + stroke.radius + 1.0F, glm::vec2(0), size);
  brush_plane_.launch(Range::plane(end.x - corner.x, end.y - corner.y), *plane(id).buffer,
                      static_cast<int>(id.type), id.index, walls, grid_, stroke, corner.x, corner.y, amount);
  if (id.type != ElementType::uint8) return;
  if (amount > 0) grid_.has_walls = 1;
  close_neighbours(corner - 1, end - corner + 2);
}

Plane Planes::plane(PlaneId id) const {
  const std::array buffers{&fields, &layers, &walls};
  return {buffers.at(static_cast<int>(id.type)),
          id.type,
          plan_.cells() * id.index,
          grid_.width,
          grid_.height,
          grid_.pitch};
}

Plane Planes::deposit_plane(int index) const {
  Plane result = plane({ElementType::int32, index});
  result.buffer = &deposits;
  return result;
}

Plane Planes::slopes(int field, Slope kind) {
  find_slopes_.launch(Range::plane(grid_.width, grid_.height), fields, field, closed, grid_,
                      static_cast<int>(kind), next_fields);
  Plane result = plane({});
  result.buffer = &next_fields;
  return result;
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

void Planes::write(PlaneId id, std::span<const double> values) {
  const std::array buffers{&fields, &layers, &walls};
  with_element(id.type, [&]<class Element>(Element) {
    std::vector<Element> padded(plan_.cells());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto value = static_cast<Element>(values[i]);
      const bool is_tiny = std::abs(static_cast<float>(value)) < 1e-30F;
      padded[i / grid_.width * grid_.pitch + i % grid_.width] = is_tiny ? Element{} : value;
    }
    buffers.at(static_cast<int>(id.type))->write(padded, plane(id).first);
  });
  if (id.type == ElementType::uint8 || grid_.has_walls != 0) walls_changed();
}

double Planes::read_cell(PlaneId id, glm::ivec2 cell) const {
  Plane one = plane(id);
  one.first += static_cast<std::uint64_t>(cell.y) * grid_.pitch + cell.x;
  one.width = one.height = one.pitch = 1;
  return read(one).front();
}

}  // namespace myxo
