#pragma once

#include "app/window/view/picture_tool.hpp"
#include "render/gl/object.hpp"

namespace myxo {

// Shows the selected words or picture over the world, faintly, in a frame with a handle at each corner.
class PictureFrame {
 public:
  PictureFrame(const PictureTool& tool, const Viewport& viewport) : tool_(tool), viewport_(viewport) {}

  void draw();

 private:
  void upload(const PlacedPicture& placed);

  const PictureTool& tool_;
  const Viewport& viewport_;
  gl::Object texture_ = gl::Object::texture();
  PlacedPicture uploaded_;
};

}  // namespace myxo
