#pragma once

#include <glm/vec2.hpp>

#include "sim/parameters/parameters.hpp"
#include "studio/script/title.hpp"

namespace myxo {

// Where the words of a title lie in a frame, in pixels.
struct TitleLayout {
  struct Line {
    std::u32string letters;
    float width = 0;
  };

  std::vector<Line> lines;
  float line_height = 0;
  glm::vec2 low{0, 0};
  glm::vec2 high{0, 0};
};

// Wraps the words into lines of about equal length, and shrinks them if they would not fit in the frame.
// Frames of one shape get the same lines, whatever their size.
TitleLayout lay_out(const Title& title, Size frame);

// Like `check_title_text`, and also refuses a character that the font does not have.
void check_title_glyphs(const std::string& text);

}  // namespace myxo
