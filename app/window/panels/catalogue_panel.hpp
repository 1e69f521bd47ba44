#pragma once

#include "app/window/panels/parameter_rows.hpp"
#include "app/window/view/pattern_clipboard.hpp"
#include "app/window/widgets/gallery.hpp"

namespace myxo {

// The button that opens the browser of a world's catalogue, and the settings of a stamp that came from there
// or from the clipboard.
class CataloguePanel {
 public:
  CataloguePanel(OpenScene& scene, RunEditor& editor, ToolController& tools, PatternClipboard& clipboard,
                 ParameterRows& rows)
      : scene_(scene), editor_(editor), tools_(tools), clipboard_(clipboard), rows_(rows) {}

  void draw();

 private:
  void draw_browser();
  void search();
  void choose(const std::string& id);
  void draw_stamp(const Clipboard& clipboard);

  OpenScene& scene_;
  RunEditor& editor_;
  ToolController& tools_;
  PatternClipboard& clipboard_;
  ParameterRows& rows_;
  Gallery gallery_{Gallery::Grid{150, 8}};
  std::vector<GalleryEntry> found_;
  std::string query_;
  const Clipboard* browsed_ = nullptr;  // The browser closes if another world takes the place of this one.
  const CatalogueEntry* shown_stamp_ = nullptr;
  bool opens_browser_ = false;
  bool starts_world_ = false;  // What a click in the browser does, in place of making a stamp.
  std::uint64_t open_count_ = UINT64_MAX;
};

}  // namespace myxo
