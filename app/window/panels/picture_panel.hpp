#pragma once

#include <map>

#include "app/window/panels/parameter_rows.hpp"
#include "app/window/toolkit/file_dialog.hpp"
#include "app/window/view/picture_tool.hpp"

namespace myxo {

// The sidebar's section for the words and pictures that the world starts from.
class PicturePanel {
 public:
  PicturePanel(OpenScene& scene, PictureTool& tool, ParameterRows& rows, FileDialog& dialog)
      : scene_(scene), tool_(tool), rows_(rows), dialog_(dialog) {}

  void draw();

 private:
  void draw_source(int number);
  void draw_parts(int number);
  void draw_adding();
  // Returns the words when an edit of them is finished. `number` is 0 for the field that adds words.
  std::optional<std::string> words_field(int number, const std::string& words, float width);

  OpenScene& scene_;
  PictureTool& tool_;
  ParameterRows& rows_;
  FileDialog& dialog_;
  // By number, what is being typed. Words that were refused stay here, so that they can be corrected.
  std::map<int, std::string> drafts_;
  std::map<int, bool> is_typing_in_;
  std::uint64_t open_count_ = 0;
  int add_count_ = 0;
};

}  // namespace myxo
