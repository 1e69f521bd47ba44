#include "app/window/widgets/gallery.hpp"

#include <stb_image.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/embedded.hpp"
#include "render/gl/object.hpp"

namespace myxo {
namespace {

constexpr float card_width = 208;
constexpr float card_padding = 6;
constexpr float most_columns = 5;

float picture_height(float width) {
  return std::round((width - (2 * scaled(card_padding))) * 9 / 16);
}

float card_height(float width) {
  return picture_height(width) + (2 * ImGui::GetTextLineHeight()) + (2 * scaled(card_padding)) + scaled(4);
}

float columns_within(float room) {
  return std::clamp(std::floor((room - ImGui::GetStyle().ScrollbarSize) / scaled(card_width)), 1.0F,
                    most_columns);
}

}  // namespace

struct Gallery::Thumbnail {
  gl::Object texture = gl::Object::texture();

  explicit Thumbnail(std::string_view jpeg) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(std::to_address(jpeg.begin())),
                              static_cast<int>(jpeg.size()), &width, &height, nullptr, STBI_rgb_alpha),
        stbi_image_free);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.get());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  }
};

Gallery::Gallery() = default;
Gallery::~Gallery() = default;

float Gallery::width_within(float room) {
  const float grid = (columns_within(room) * scaled(card_width)) + ImGui::GetStyle().ScrollbarSize;
  return std::min(room, std::max(grid, scaled(400)));
}

// A new scene has no thumbnail until scripts/thumbnails is run.
ImTextureID Gallery::thumbnail_of(const std::string& scene) {
  const auto jpeg = find_embedded(fmt::format("assets/thumbnails/{}.jpg", scene));
  if (!jpeg) return {};
  std::unique_ptr<Thumbnail>& thumbnail = thumbnails_[scene];
  if (!thumbnail) thumbnail = std::make_unique<Thumbnail>(*jpeg);
  return std::bit_cast<ImTextureID>(std::uintptr_t{thumbnail->texture.name()});
}

bool Gallery::draw_card(const SceneSummary& scene, bool is_open, float width) {
  const bool clicked = ImGui::InvisibleButton(scene.name.c_str(), {width, card_height(width)});
  if (is_open && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
  if (!ImGui::IsItemVisible()) return clicked;

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  const float padding = scaled(card_padding);
  if (is_open || ImGui::IsItemHovered()) {
    canvas.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                         is_open ? palette::accent_tint : palette::control_held, rounding + (padding / 2));
  }
  const ImVec2 low(ImGui::GetItemRectMin().x + padding, ImGui::GetItemRectMin().y + padding);
  const ImVec2 high(ImGui::GetItemRectMax().x - padding, low.y + picture_height(width));
  if (ImTextureID picture = thumbnail_of(scene.name)) {
    canvas.AddImageRounded(picture, low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, rounding);
  } else {
    canvas.AddRectFilled(low, high, palette::background, rounding);
  }
  const auto write = [&](const std::string& text, float top, ImU32 colour, Font font) {
    const TextStyle style(colour, font);
    // A long title shrinks to fit.
    const float size =
        ImGui::GetFontSize() * std::min(1.0F, (high.x - low.x - padding) / widgets::text_width(text));
    canvas.AddText(nullptr, size, {low.x + scaled(2), top}, colour, text.c_str());
  };
  write(scene.title, high.y + scaled(5), palette::text, Font::bold);
  write(scene.name, high.y + scaled(6) + ImGui::GetTextLineHeight(), palette::faint, Font::small);
  widgets::tooltip(unwrapped(first_sentence(scene.about)));
  return clicked;
}

const SceneSummary* Gallery::draw(const std::vector<SceneSummary>& scenes, const std::string& kind,
                                  const std::string& open_scene, ImVec2 room) {
  const float columns = columns_within(room.x);
  const float width = std::floor((room.x - ImGui::GetStyle().ScrollbarSize) / columns);
  const float rows =
      std::ceil(static_cast<float>(std::ranges::count(scenes, kind, &SceneSummary::kind)) / columns);
  ImGui::BeginChild(kind.c_str(), {room.x, std::min(room.y, rows * card_height(width))});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  const SceneSummary* chosen = nullptr;
  int place = 0;
  for (const SceneSummary& scene : scenes) {
    if (scene.kind != kind) continue;
    if (place++ % static_cast<int>(columns) != 0) ImGui::SameLine();
    if (draw_card(scene, scene.name == open_scene, width)) chosen = &scene;
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  return chosen;
}

}  // namespace myxo
