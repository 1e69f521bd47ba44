#include "sim/fields/saved_planes.hpp"

#include <algorithm>

namespace myxo {
namespace {

constexpr std::size_t band_bytes = std::size_t{1} << 22;
// In the order of ElementType.
constexpr std::array section_types{SectionType::float32, SectionType::int32, SectionType::uint8};

std::string section_name(const PlaneInfo& info) {
  return (info.kind == PlaneKind::deposits ? "deposits." : "planes.") + info.name;
}

// Some rows of a plane in host memory, padded as they are on the device. All lengths are in bytes.
struct Band {
  std::span<std::byte> bytes;
  std::size_t offset;  // In the device's buffer.
  std::size_t pitch;
  std::size_t row_length;  // Without the padding.
};

void for_each_band(const Plane& plane, const std::function<void(const Band&)>& visit) {
  const std::size_t element = plane.type == ElementType::uint8 ? 1 : 4;
  const std::size_t pitch = plane.pitch * element;
  const std::size_t height = plane.height;
  const std::size_t rows = std::min(height, band_bytes / pitch);
  std::vector<std::byte> bytes(rows * pitch);
  for (std::size_t top = 0; top < height; top += rows) {
    visit({std::span(bytes).first(std::min(rows, height - top) * pitch),
           (plane.first * element) + (top * pitch), pitch, plane.width * element});
  }
}

}  // namespace

void save_planes(StateWriter& writer, const Planes& planes) {
  for (const PlaneInfo& info : planes.registry().all()) {
    const Plane plane = planes.plane(info);
    writer.begin(section_name(info), section_types.at(static_cast<int>(plane.type)),
                 std::uint64_t{1} * plane.width * plane.height);
    for_each_band(plane, [&](const Band& band) {
      plane.buffer->read_bytes(band.bytes, band.offset);
      if (band.row_length == band.pitch) return writer.write(band.bytes);
      for (std::size_t start = 0; start < band.bytes.size(); start += band.pitch)
        writer.write(band.bytes.subspan(start, band.row_length));
    });
  }
}

void restore_planes(StateReader& reader, Planes& planes) {
  for (const PlaneInfo& info : planes.registry().all()) {
    const Plane plane = planes.plane(info);
    const std::uint64_t cells = std::uint64_t{1} * plane.width * plane.height;
    reader.begin(section_name(info), section_types.at(static_cast<int>(plane.type)), cells, cells);
    for_each_band(plane, [&](const Band& band) {
      for (std::size_t start = 0; start < band.bytes.size(); start += band.pitch)
        reader.read(band.bytes.subspan(start, band.row_length));
      reader.require(info.kind != PlaneKind::walls || std::ranges::max(band.bytes) <= std::byte{1},
                     "a wall is neither 0 nor 1");
      planes.buffer(info.kind).write_bytes(band.bytes, band.offset);
    });
  }
}

}  // namespace myxo
