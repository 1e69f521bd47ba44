#pragma once

#include <functional>
#include <string>

#include "app/window/toolkit/formatting.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "sim/files/raster.hpp"

namespace myxo {

struct GalleryEntry {
  // Whether it has every word of the query, in any case.
  bool matches(const std::string& query) const {
    return has_every_word(join({title, subtitle, about, tab, group}, " "), query);
  }

  std::string scene;  // A built-in scene's name, a path, or the id of an entry in a catalogue.
  std::string title;
  std::string subtitle;
  std::string about;
  std::string tab;
  std::string group;
  Path thumbnail;  // Empty for a built-in scene, whose picture scripts/thumbnails has made beforehand.
  std::function<Picture()> make_thumbnail;  // If it is set, it takes the place of any file.
};

}  // namespace myxo
