#pragma once

#include "app/window/session/run_origin.hpp"
#include "app/window/toolkit/file_dialog.hpp"

namespace myxo {

enum class SaveKind : std::uint8_t { scene, settings, snapshot };

struct SaveRequest {
  SaveKind kind;
  Path file;
};

// Saves the run to a file that the user chooses. A failure becomes a message.
class SaveController {
 public:
  SaveController(OpenScene& scene, LiveScene& live, const RunOrigin& origin, RecentFiles& recent,
                 FileDialog& dialog)
      : scene_(scene), live_(live), origin_(origin), recent_(recent), dialog_(dialog) {}

  void ask_where(SaveKind kind);
  // A save that would replace a file, and waits for `answer`.
  const std::optional<SaveRequest>& pending() const { return pending_; }
  void answer(bool replaces);

 private:
  void save(const SaveRequest& request);

  OpenScene& scene_;
  LiveScene& live_;
  const RunOrigin& origin_;
  RecentFiles& recent_;
  FileDialog& dialog_;
  std::optional<SaveRequest> pending_;
};

}  // namespace myxo
