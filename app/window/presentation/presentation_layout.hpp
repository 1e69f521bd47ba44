#pragma once

#include <string>
#include <vector>

#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// What a presentation of one scene shows, and where. The data folder keeps one for each scene.
struct PresentationLayout {
  // Returns nothing if none was saved for the scene, or if it cannot be read.
  static std::optional<PresentationLayout> read(const std::string& scene);
  void write(const std::string& scene) const;

  bool has(const std::string& card) const;
  void toggle(const std::string& card);

  // The names of the cards, such as "notes" or "slider reach", in the order in which they were pinned.
  std::vector<std::string> pinned;
  CardPlaces places;

  bool operator==(const PresentationLayout&) const = default;
};

}  // namespace myxo
