#pragma once

#include "app/live/autosave.hpp"
#include "app/live/preferences.hpp"

namespace myxo {

struct Workbench;

// What the window keeps on disk: saved scenes and snapshots, recent files, its own size, and the autosave.
// Whatever fails becomes a message.
class Keeper {
 public:
  enum class Form : std::uint8_t { scene, settings, snapshot };
  struct Request {
    Form form;
    Path file;
  };

  explicit Keeper(Workbench& bench) : bench_(bench) {}

  // The calls of a window's life. One that only measures its own speed makes none of them.
  void begin();
  void follow();
  void end();

  void ask_where(Form form);
  // A save that would replace a file, and awaits `answer`.
  const std::optional<Request>& question() const { return question_; }
  void answer(bool replaces);

  // Whether a window that crashed has left a run, which awaits `answer_offer`.
  bool has_offer() const { return is_offering_; }
  void answer_offer(bool restores);
  // Withdraws both questions. The next window makes the offer again.
  void dismiss();

  const std::vector<std::string>& recent() const { return recent_; }

 private:
  void save(const Request& request);
  void note_recent(const Path& file);
  void note_arrival();
  void autosave();

  Workbench& bench_;
  std::optional<Request> question_;
  std::vector<std::string> recent_;
  std::string origin_;  // What the user opened, which for a snapshot is not the scene's own file.

  Autosave autosave_;
  std::uint64_t saved_revision_ = 0;
  std::optional<double> autosave_due_;
  bool has_autosaved_ = false;
  bool autosave_has_failed_ = false;
  std::unique_ptr<AutosaveFolder> abandoned_;
  bool is_offering_ = false;
};

}  // namespace myxo
