#include "app/window/view/title_preview.hpp"

#include <imgui.h>

#include <algorithm>
#include <bit>

#include "render/title_picture.hpp"

namespace myxo {

TitlePreview::Entry::Entry(Title drawn, Size frame) : title(std::move(drawn)), frame_size(frame) {
  const TitlePicture picture(title, frame);
  place = {picture.corner, picture.corner + picture.size};
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.size.x, picture.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               picture.pixels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void TitlePreview::draw(const std::vector<ShownTitle>& titles, const Rectangle& frame) {
  const glm::ivec2 pixels(glm::max(frame.size(), 1.0));
  const Size size{pixels.x, pixels.y};
  entries_.remove_if([&](const Entry& entry) {
    return entry.frame_size != size || std::ranges::count(titles, entry.title, &ShownTitle::title) == 0;
  });
  for (const auto& [title, opacity] : titles) {
    auto entry = std::ranges::find(entries_, title, &Entry::title);
    if (entry == entries_.end()) entry = entries_.emplace(entry, title, size);
    const glm::vec2 low(frame.low + entry->place.low);
    const glm::vec2 high(frame.low + entry->place.high);
    ImGui::GetBackgroundDrawList()->AddImage(
        std::bit_cast<ImTextureID>(std::uintptr_t{entry->texture.name()}), {low.x, low.y}, {high.x, high.y},
        {0, 0}, {1, 1}, ImGui::ColorConvertFloat4ToU32({1, 1, 1, opacity}));
  }
}

}  // namespace myxo
