#pragma once

#include <list>

#include "render/gl/object.hpp"
#include "render/gl/rectangle.hpp"
#include "sim/parameters/parameters.hpp"
#include "studio/script/title.hpp"

namespace myxo {

// Shows titles over the world, from the same pictures that a clip gets. They are made at the window's own
// resolution, so they stay sharp when the frame is scaled up.
class TitlePreview {
 public:
  // `frame` is the part of the window that the film's frame covers.
  void draw(const std::vector<ShownTitle>& titles, const Rectangle& frame);

 private:
  struct Entry {
    Entry(Title drawn, Size frame);

    Title title;
    Size frame_size;
    Rectangle place;  // Within the frame.
    gl::Object texture = gl::Object::texture();
  };

  std::list<Entry> entries_;
};

}  // namespace myxo
