#pragma once

#include <map>
#include <vector>

#include "base/temporary_folder.hpp"

namespace myxo::test::soak {

// A home for the programs that this one starts from now on, with scenes to open, and with stand-ins for the
// file dialog and the encoder. Only the cache of compiled kernels stays where it was.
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
  // Where memory is read.
  const Path& home_scene() const { return kinds_.at(1).scenes.front(); }
  // A scene that no cache can know. A compiler takes some 100 MB when it is first used and keeps them, which
  // had better happen before memory is read.
  Path new_scene() const;

  // Undoes whatever has been typed into the scenes and saved.
  void restore_scenes() const;
  // What dialogs answer from now on.
  void choose(const Path& to_open, const std::string& to_save) const;

  // What the sanitisers found in any of the programs, or nothing. Leaks inside drivers are left out.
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
