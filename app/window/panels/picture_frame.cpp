#include "app/window/panels/picture_frame.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>

#include "app/window/toolkit/theme.hpp"

namespace myxo {
namespace {

constexpr Size largest_preview{1024, 1024};

// At rest it is faint, so that it hardly changes the colours of the world beneath.
ImU32 preview_tint(bool is_dragged) {
  return (palette::accent & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, is_dragged ? 110 : 36);
}

ImVec2 on_screen(glm::dvec2 pixel) {
  return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

}  // namespace

void PictureFrame::draw() {
  if (!tool_.selected()) return;
  const PlacedPicture placed = tool_.shown();
  if (placed.picture.pixels != uploaded_.picture.pixels || placed.use != uploaded_.use) upload(placed);
  std::array<ImVec2, 4> corners;
  std::ranges::transform(tool_.corners(), corners.begin(),
                         [](glm::dvec2 corner) { return on_screen(glm::round(corner)); });
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  canvas.PushClipRect(on_screen(viewport_.area().low), on_screen(viewport_.area().high));
  canvas.AddImageQuad(std::bit_cast<ImTextureID>(std::uintptr_t{texture_.name()}), corners[0], corners[1],
                      corners[2], corners[3], {0, 0}, {1, 0}, {1, 1}, {0, 1},
                      preview_tint(tool_.is_dragged()));
  canvas.AddQuad(corners[0], corners[1], corners[2], corners[3], palette::accent, scaled(1));
  for (const ImVec2& corner : corners) {
    canvas.AddCircleFilled(corner, scaled(6), palette::accent);
    canvas.AddCircleFilled(corner, scaled(4), palette::background);
  }
  canvas.PopClipRect();
}

// A background is shown by its figure, since it reaches beyond the frame.
void PictureFrame::upload(const PlacedPicture& placed) {
  uploaded_ = placed;
  const PlacedPicture whole{.picture = placed.picture,
                            .use = placed.use == PictureUse::background ? PictureUse::figure : placed.use};
  const Coverage coverage = coverage_of({&whole, 1}, largest_preview);
  std::vector<ImU32> pixels;
  pixels.reserve(coverage.values.size());
  for (const std::uint8_t value : coverage.values) pixels.push_back(IM_COL32(255, 255, 255, value));
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, coverage.box.size.width, coverage.box.size.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, pixels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

}  // namespace myxo
