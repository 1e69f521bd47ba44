#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "app/window/session/music_player.hpp"
#include "app/window/view/film_settings.hpp"
#include "app/window/view/viewport.hpp"

namespace myxo {

// Renders the run again, frame by frame, from its take and timeline. A child process does it with `myxo
// record`, so the window goes on meanwhile and nothing that the user does changes the film.
class BackgroundRender {
 public:
  struct Progress {
    std::int64_t done = 0;
    std::int64_t total = 0;  // The total is 0 until the first frame is done.
    std::optional<double> seconds_left;
    bool is_cancelled = false;
  };

  BackgroundRender(const Device& device, OpenScene& scene, const Viewport& viewport, MusicPlayer& music);
  BackgroundRender(const BackgroundRender&) = delete;
  BackgroundRender& operator=(const BackgroundRender&) = delete;
  // Cancels the render.
  ~BackgroundRender();

  void start(const FilmSettings& settings);
  // Keeps the frames so far. A second call does not wait for the frame that is being rendered.
  void cancel();
  bool is_running() const { return job_ != nullptr; }
  // Returns nothing once the render has ended, and then tells the user if it failed.
  std::optional<Progress> poll();
  // Returns the film that has been saved since the last call, if any.
  std::optional<Path> take_finished() { return std::exchange(finished_, std::nullopt); }

 private:
  struct Job;

  const Device& device_;
  OpenScene& scene_;
  const Viewport& viewport_;
  MusicPlayer& music_;
  std::unique_ptr<Job> job_;
  std::optional<Path> finished_;
};

}  // namespace myxo
