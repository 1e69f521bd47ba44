#pragma once

#include "app/live/arrival.hpp"
#include "app/live/live_scene.hpp"
#include "app/window/file_dialog.hpp"
#include "app/window/lab.hpp"

namespace myxo {

// Stands between the files and the lab: edits to the running scene, and scenes that are on their way in.
// Whatever it refuses becomes a message.
class Editing {
 public:
  // `watch` must have read the files before the lab opened them.
  Editing(Device& device, Lab& lab, const Scene& scene, SceneWatch watch);
  Editing(const Editing&) = delete;
  Editing& operator=(const Editing&) = delete;
  // Says on standard error where any unsaved text is.
  ~Editing();

  LiveScene& live() { return live_; }
  Arrival& arrival() { return arrival_; }

  bool is_open() const { return is_open_ && live_.has_rules(); }
  void toggle();
  // It waits for the next look, by when the panel has taken in what was typed in the same frame.
  void apply() { wants_to_apply_ = true; }
  void ask_where_to_save();
  // Lets a restored run edit and follow the files of this scene, if their digest is still the same. Returns
  // whether it does.
  bool attach_to(const std::string& scene_name, const std::string& digest);
  // The lab's fault, with the file named as its draft is.
  std::optional<Error> fault();

  // How long an idle window may sleep before it must call `look`, which may be for ever.
  double seconds_to_next_look() const;
  struct Changes {
    bool to_panels = false;
    bool to_world = false;  // The lab holds another simulation.
  };
  Changes look();

 private:
  bool save();
  Changes follow_files();
  Changes let_in();
  void show_problem();
  void announce_offer();

  Lab& lab_;
  Messages& messages_;
  LiveScene live_;
  Arrival arrival_;
  FileDialog dialog_;
  std::string shown_problem_;
  std::string announced_offer_;
  double next_look_ = 0;
  bool is_open_ = false;
  bool wants_to_apply_ = false;
  bool spares_failed_ = false;
};

}  // namespace myxo
