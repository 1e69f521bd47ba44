#pragma once

#include <map>
#include <vector>

#include "base/temporary_folder.hpp"

namespace myxo::test::soak {

// A temporary home folder for the programs that the soak starts, with scenes to open, a fake file dialog and
// a fake encoder. Only the cache of compiled kernels stays where it was.
class Sandbox {
 public:
  struct Kind {
    std::string name;
    std::vector<Path> scenes;
  };

  Sandbox();

  Path programs() const { return folder_.path() / "bin"; }
  Path data() const { return folder_.path() / "data"; }
  const std::vector<Kind>& kinds() const { return kinds_; }
  // The scene in which resources are sampled.
  const Path& baseline_scene() const { return kinds_.at(1).scenes.front(); }
  // Writes a scene that is in no cache. The compiler takes some 100 MB on first use and keeps them, and that
  // must happen before the first sample.
  Path new_scene() const;

  // Undoes whatever has been typed into the scenes and saved.
  void restore_scenes() const;
  // Sets what the file dialogs answer from now on.
  void choose(const Path& to_open, const std::string& to_save) const;

  // Returns what the sanitisers found in any of the programs. Leaks inside drivers are left out.
  std::string findings() const;
  // LeakSanitizer cannot work where tracing a process is forbidden.
  bool could_not_look_for_leaks() const;

 private:
  Path write(const Path& name, std::string_view text) const;
  std::string logs() const;

  TemporaryFolder folder_;
  std::vector<Kind> kinds_;
  std::map<Path, std::string> scene_texts_;
};

}  // namespace myxo::test::soak
