#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/window/session/run_version.hpp"

namespace myxo {

// The one history of what the user has changed: parameters, strokes, buttons, the timeline, resets and
// scenes. Every such edit goes through this class. Each has a `label`, such as "Turn angle", for messages.
class UndoHistory {
 public:
  using Work = std::function<void()>;

  UndoHistory(OpenScene& scene, Playback& playback) : scene_(scene), playback_(playback) { clear(); }

  // If `work` throws, the history stays as it was, unless the take has gained an action all the same.
  // `work` adds actions to the take, and may also set the parameters of the view that are named. With
  // `continues`, it is part of the last edit.
  void act(const std::string& label, const Work& work, bool continues = false,
           const std::vector<std::string>& view = {});
  // `work` sets only these parameters of the view.
  void set_view(const std::string& label, const std::vector<std::string>& names, const Work& work);
  // Calls `prepare`, and resets the run.
  void restart(const std::string& label, const Work& prepare);
  void set_timeline(const Timeline& timeline);
  // `work` puts another scene in place of the open one.
  void open(const Work& work);

  // Call this at the end of each frame. Edits with one label count as one while the mouse's button is down.
  void note_mouse(bool is_down);

  void undo() { travel(done_, undone_); }
  void redo() { travel(undone_, done_); }
  // The edits that those would apply to. An empty label means that there is none.
  std::string undo_label() const { return done_.empty() ? "" : done_.back().label; }
  std::string redo_label() const { return undone_.empty() ? "" : undone_.back().label; }
  // Sets the function through which an undo asks for an earlier scene. That scene must then come to `open`.
  void request_scenes_with(std::function<void(const Scene&)> request) { request_ = std::move(request); }

  // Forgets every edit, except that the actions in the take can still be undone.
  void clear();
  // The count rises whenever the run's past changes, as opposed to being added to.
  std::uint64_t rewrite_count() const { return rewrite_count_; }

 private:
  struct Edit {
    std::string label;
    RunVersion other;
    std::uint64_t drag = 0;
  };
  using Edits = std::deque<Edit>;  // The next one to undo or redo is last.

  bool continues_drag(const std::string& label) const;
  std::vector<ViewSetting> view_settings(const std::vector<std::string>& names) const;
  OtherTake back_up_before_dropping(std::size_t actions_kept);
  void add(const std::string& label, RunVersion before);
  void add_actions_of_take();
  void travel(Edits& from, Edits& to);
  void arrive(Edits& from, Edits& to, OtherScene left);
  void announce(const Edits& to);

  OpenScene& scene_;
  Playback& playback_;
  std::function<void(const Scene&)> request_;
  Edits done_;
  Edits undone_;
  Edits* awaits_scene_ = nullptr;  // The list whose last edit has asked for its scene.
  std::string announcement_;
  std::uint64_t drag_ = 1;
  bool is_dragging_ = false;
  std::uint64_t rewrite_count_ = 0;
};

}  // namespace myxo
