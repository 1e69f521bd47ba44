#include "sim/membranes/look/label_painter.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "base/embedded.hpp"

namespace myxo::membranes {
namespace {

// The glyphs are those of printable ASCII, and then a minus sign.
constexpr int glyph_count = 96;
constexpr std::uint8_t minus_glyph = glyph_count - 1;

// Each glyph is the signed distance to its outline, which stays sharp at any size.
std::vector<std::uint8_t> draw_glyphs() {
  constexpr int baseline = 34;
  stbtt_fontinfo font{};
  stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(embedded("fonts/code").data()), 0);
  int advance = 1;
  stbtt_GetCodepointHMetrics(&font, '0', &advance, nullptr);
  const float scale = float{glyph_advance} / static_cast<float>(advance);
  std::vector<std::uint8_t> glyphs(std::size_t{glyph_count} * glyph_width * glyph_height);
  for (int glyph = 0; glyph < glyph_count; ++glyph) {
    glm::ivec2 size(0);
    glm::ivec2 corner(0);
    unsigned char* distances = stbtt_GetCodepointSDF(
        &font, scale, glyph == minus_glyph ? 0x2212 : ' ' + glyph, glyph_margin, glyph_edge,
        float{glyph_edge} / float{glyph_margin}, &size.x, &size.y, &corner.x, &corner.y);
    corner += glm::ivec2(glyph_margin, baseline);
    for (int y = std::max(corner.y, 0); y < std::min(corner.y + size.y, int{glyph_height}); ++y) {
      for (int x = std::max(corner.x, 0); x < std::min(corner.x + size.x, int{glyph_width}); ++x)
        glyphs[(((glyph * glyph_height) + y) * glyph_width) + x] =
            distances[((y - corner.y) * size.x) + x - corner.x];
    }
    stbtt_FreeSDF(distances, nullptr);
  }
  return glyphs;
}

// Lengths follow the frame's size, so that a large film looks like the window.
float least_letter_width(const Frame& frame) {
  return std::max(6.0F, static_cast<float>(std::min(frame.width, frame.height)) / 150);
}

glm::vec2 half_size_of(const LabelBox& box) {
  return glm::vec2((box.letters * glyph_advance) + (2 * glyph_margin), glyph_height) * (box.scale / 2);
}

// A label fades in as it gets room, so its opacity is 0 if it has none.
LabelBox box_for(const SeenMembrane& seen, std::size_t letters, const Frame& frame) {
  const float least = least_letter_width(frame);
  const auto count = static_cast<float>(letters);
  const float widest = 1.6F * seen.radius / std::max(count, 3.0F);
  const float width = std::clamp(std::min(0.8F * widest, 0.2F * seen.radius), least, 2 * least);
  // The children take up the middle of a membrane, so its label is at the top. It stands just inside the
  // wall, which a neighbour may share. The skin has no neighbour, and less room.
  const float rise = seen.has_children ? seen.radius - (seen.is_skin ? 0 : 1.3F * width) : 0;
  return {.x = seen.middle.x,
          .y = seen.middle.y - rise,
          .scale = width / float{glyph_advance},
          .opacity = glm::smoothstep(least, 1.1F * least, widest),
          .letters = static_cast<int>(letters)};
}

// The gap between two boxes, as a share of the first one's height. It is negative if they overlap.
float gap_between(const LabelBox& box, const LabelBox& other) {
  const glm::vec2 gap =
      glm::abs(glm::vec2(box.x - other.x, box.y - other.y)) - half_size_of(box) - half_size_of(other);
  return std::max(gap.x, gap.y) / (box.scale * float{glyph_height});
}

}  // namespace

float LabelPainter::least_radius(const Frame& frame) {
  return least_letter_width(frame) * 3 / 1.6F;
}

void LabelPainter::paint(const System& system, const std::vector<SeenMembrane>& membranes, const Frame& frame,
                         Buffer& picture) {
  const glm::vec2 half_frame = glm::vec2(frame.width, frame.height) / 2.0F;
  std::vector<LabelBox> boxes;
  std::vector<std::uint8_t> letters;
  for (const SeenMembrane& seen : membranes) {
    const std::string& label = system.labels.at(seen.label);
    LabelBox box = box_for(seen, label.size() + (seen.charge == Charge::neutral ? 0 : 1), frame);
    const glm::vec2 beyond = glm::abs(glm::vec2(box.x, box.y) - half_frame) - half_frame - half_size_of(box);
    if (box.opacity == 0 || box.letters == 0 || beyond.x >= 0 || beyond.y >= 0) continue;
    for (const LabelBox& other : boxes)
      box.opacity = std::min(box.opacity, glm::smoothstep(0.0F, 0.15F, gap_between(box, other)));
    if (box.opacity < 0.02F) continue;
    box.first = static_cast<int>(letters.size());
    for (const char letter : label) letters.push_back((letter >= ' ' && letter <= '~' ? letter : '?') - ' ');
    if (seen.charge != Charge::neutral)
      letters.push_back(seen.charge == Charge::plus ? '+' - ' ' : minus_glyph);
    boxes.push_back(box);
  }
  if (boxes.empty()) return;
  if (paint_.name().empty()) {
    glyphs_ = device_.buffer_of(draw_glyphs());
    paint_ = device_.compile("sim/membranes/look/label_painter.cl").kernel("paint_labels");
  }
  device_.upload(boxes_, boxes);
  device_.reserve(letters_, letters.size());
  letters_.write(letters);
  paint_.launch(Range::line(boxes.size() * label_lanes), boxes_, static_cast<std::uint32_t>(boxes.size()),
                letters_, glyphs_, frame, picture);
}

}  // namespace myxo::membranes
