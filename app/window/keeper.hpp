#pragma once

#include "app/live/autosave.hpp"
#include "app/live/preferences.hpp"
#include "app/window/lab.hpp"

namespace myxo {

struct Workbench;

// What the window keeps on disk: saved scenes and snapshots, recent files, its own size, and autosaves of
// work that would otherwise be lost. Whatever fails becomes a message.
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
  // In place of `end`, for a window that an error is closing.
  void keep_after_error();

  void ask_where(Form form);
  // A save that would replace a file, and awaits `answer`.
  const std::optional<Request>& question() const { return question_; }
  void answer(bool replaces);

  // A kept run that the user may want to go on with. It awaits `answer_offer`, but holds nothing up.
  const std::optional<KeptRun>& offer() const { return offer_; }
  void answer_offer(bool restores);
  void restore(const KeptRun& run);
  // Withdraws the question and the offer. The kept run stays in the list.
  void dismiss();

  const std::vector<std::string>& recent() const { return recent_; }

 private:
  void save(const Request& request);
  void note_recent(const Path& file);
  void note_arrival();
  void take_up_restored(const Path& folder);
  void make_offer(bool is_first);
  void mention_spare_copy();
  RunNote note_of_run(RunNote::Ending ending) const;
  void autosave();
  void keep(RunNote::Ending ending);
  void keep_before(Lab::Loss loss);

  Workbench& bench_;
  std::optional<Request> question_;
  std::vector<std::string> recent_;
  std::string
      opened_;  // The scene or file that was opened, which for a snapshot is not the scene's own file.
  std::string origin_;  // The same, except that a kept run has the origin of the run that was kept.
  std::uint64_t openings_ = 0;

  Autosave autosave_;
  std::uint64_t saved_revision_ = 0;
  std::optional<double> autosave_due_;
  bool has_autosaved_ = false;
  bool autosave_has_failed_ = false;
  bool has_refused_to_leave_ = false;
  std::optional<KeptRun> offer_;
  // The kept run that is running again. It is removed once the window has kept its successor or has no need
  // to.
  std::unique_ptr<AutosaveFolder> restored_;
};

}  // namespace myxo
