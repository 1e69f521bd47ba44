#pragma once

#include "app/window/session/keyframe_editor.hpp"
#include "app/window/session/run_editor.hpp"
#include "app/window/widgets/parameter_controls.hpp"

namespace myxo {

// Draws the parameters of the open scene, and applies their edits. While the timeline is open, each has a key
// button, and an edit of one that has keyframes adds another.
class ParameterRows {
 public:
  ParameterRows(OpenScene& scene, RunEditor& editor, KeyframeEditor& keyframes)
      : scene_(scene), editor_(editor), keyframes_(keyframes) {}

  void row(const std::string& name, std::string_view label = {}, float label_width = 0);
  // Lines the controls up beside the longest label.
  void rows(const std::vector<std::string>& names);
  // Draws a cell of a table, which has no label.
  void cell(const std::string& name, float width);
  // Keeps a row that cannot have keyframes in line with those that can.
  void skip_key_button() const;
  // Applies the edit of another control as that of a row would be. It is known by `label`.
  void apply_all(RunEditor::Settings settings, const std::string& label);
  ParameterControls& controls() { return controls_; }

 private:
  ArrayKey key_of(const Parameter& parameter);
  bool has_keys(const std::string& name) const;
  void apply(const std::string& name, const ParameterEdit& edit);

  OpenScene& scene_;
  RunEditor& editor_;
  KeyframeEditor& keyframes_;
  ParameterControls controls_;
  std::optional<std::uint64_t> faulty_revision_;
};

}  // namespace myxo
