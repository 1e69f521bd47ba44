#pragma once

#include <memory>
#include <optional>

#include "app/window/messages.hpp"

namespace myxo {

struct Workbench;

// Films the run again, frame by frame, from its take and timeline. A second copy of Myxo does it, with `myxo
// record`, so the window runs on meanwhile and nothing that is done there changes the film.
class Rendering {
 public:
  struct Progress {
    std::int64_t done = 0;
    std::int64_t total = 0;  // It is 0 until the first frame.
    std::optional<double> seconds_left;
    bool is_cancelled = false;
  };

  explicit Rendering(Messages& messages);
  Rendering(const Rendering&) = delete;
  Rendering& operator=(const Rendering&) = delete;
  // Cancels it.
  ~Rendering();

  void start(Workbench& bench);
  // The frames so far are kept. Asked a second time, it does not wait for the frame in hand.
  void cancel();
  bool is_running() const { return job_ != nullptr; }
  // Nothing once it has ended, which it then tells the user.
  std::optional<Progress> follow();

 private:
  struct Job;

  Messages& messages_;
  std::unique_ptr<Job> job_;
};

}  // namespace myxo
