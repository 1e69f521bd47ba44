#include "app/window/widgets/gallery.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/embedded.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "render/gl/object.hpp"

namespace myxo {
namespace {

constexpr float card_padding = 6;

float picture_height(float width) {
  return std::round((width - (2 * scaled(card_padding))) * 9 / 16);
}

float card_height(float width) {
  return picture_height(width) + (2 * ImGui::GetTextLineHeight()) + (2 * scaled(card_padding)) + scaled(4);
}

float columns_within(float room, const Gallery::Grid& grid) {
  return std::clamp(std::floor((room - ImGui::GetStyle().ScrollbarSize) / scaled(grid.card_width)), 1.0F,
                    grid.most_columns);
}

}  // namespace

struct Gallery::Thumbnail {
  gl::Object texture = gl::Object::texture();
  int width = 0;  // It stays 0 if the file is not a picture.

  explicit Thumbnail(std::string_view file) {
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(std::to_address(file.begin())),
                              static_cast<int>(file.size()), &width, &height, nullptr, STBI_rgb_alpha),
        stbi_image_free);
    if (!pixels) width = 0;
    upload(height, pixels.get());
  }

  explicit Thumbnail(const Picture& picture) : width(picture.size.width) {
    if (picture.pixels) upload(picture.size.height, picture.pixels->data());
  }

  void upload(int height, const void* pixels) const {
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  }
};

Gallery::Gallery(Grid grid) : grid_(grid) {}
Gallery::~Gallery() = default;

float Gallery::width_within(float room) {
  const float grid =
      (columns_within(room, scene_grid) * scaled(scene_grid.card_width)) + ImGui::GetStyle().ScrollbarSize;
  return std::min(room, std::max(grid, scaled(400)));
}

void Gallery::forget_thumbnails() {
  thumbnails_.clear();
}

// A new scene has no thumbnail until scripts/thumbnails is run, and a preset may have lost its own.
ImTextureID Gallery::thumbnail_of(const GalleryEntry& entry) {
  std::unique_ptr<Thumbnail>& thumbnail = thumbnails_[entry.scene];
  if (!thumbnail && entry.make_thumbnail) thumbnail = std::make_unique<Thumbnail>(entry.make_thumbnail());
  if (!thumbnail) {
    std::string file(find_embedded(fmt::format("assets/thumbnails/{}.jpg", entry.scene)).value_or(""));
    try {
      if (!entry.thumbnail.empty()) file = read_bytes(entry.thumbnail, 2'000'000);
    } catch (const Error&) {
      file.clear();
    }
    thumbnail = std::make_unique<Thumbnail>(file);
  }
  return widgets::texture_id(thumbnail->width > 0 ? thumbnail->texture.name() : 0);
}

bool Gallery::draw_card(const GalleryEntry& entry, bool is_open, float width) {
  const bool clicked = ImGui::InvisibleButton("card", {width, card_height(width)});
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
  if (ImTextureID picture = thumbnail_of(entry)) {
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
  write(entry.title, high.y + scaled(5), palette::text, Font::bold);
  write(entry.subtitle, high.y + scaled(6) + ImGui::GetTextLineHeight(), palette::faint, Font::small);
  widgets::tooltip(unwrapped(first_sentence(entry.about)),
                   entry.thumbnail.empty() ? "" : "Right-click to remove it");
  return clicked;
}

Gallery::Choice Gallery::draw(const std::string& list, const std::vector<GalleryEntry>& entries,
                              const std::string& open_scene, ImVec2 size, const char* otherwise) {
  const float columns = columns_within(size.x, grid_);
  const float width = std::floor((size.x - ImGui::GetStyle().ScrollbarSize) / columns);
  ImGui::BeginChild(list.c_str(), size);
  const auto draw_heading = [](std::string_view words, ImU32 colour, Font font) {
    ImGui::SetCursorPos({scaled(card_padding + 2), ImGui::GetCursorPosY() + scaled(10)});
    widgets::paragraph(words, colour, font);
  };
  if (entries.empty()) draw_heading(otherwise, palette::label, Font::regular);
  Choice choice;
  int place = 0;
  for (const GalleryEntry& entry : entries) {
    if (&entry == entries.data() || entry.group != (&entry - 1)->group) {
      draw_heading(entry.group, palette::accent, Font::bold);
      place = 0;
    }
    if (place++ % static_cast<int>(columns) != 0) ImGui::SameLine(0, 0);
    ImGui::PushID(static_cast<int>(&entry - entries.data()));
    if (draw_card(entry, entry.scene == open_scene, width)) choice.opened = &entry;
    if (!entry.thumbnail.empty() && ImGui::BeginPopupContextItem("remove")) {
      if (ImGui::Selectable("Remove this preset")) choice.removed = &entry;
      ImGui::EndPopup();
    }
    ImGui::PopID();
  }
  ImGui::EndChild();
  return choice;
}

}  // namespace myxo
