#pragma once

#include "sim/membranes/formats/formats.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo::membranes {

// The file of a P system as it was when the scene opened, with its global variables as parameters.
class SystemFile {
 public:
  // Reads the scene's P system, and adds a parameter for each global.
  SystemFile(const SceneSource& source, Parameters& parameters);

  // Parses the system again if the globals' parameters have changed, and updates the globals that are
  // computed from others.
  const std::shared_ptr<const Definition>& define();
  const std::shared_ptr<const Definition>& last_definition() const { return definition_; }

  // What a scene file calls this parameter.
  std::string key_of(const std::string& parameter) const;

 private:
  Parameters& parameters_;
  Place place_;
  std::string bytes_;
  std::vector<Global> globals_;  // These have the values that the file itself gives them.
  GlobalOverrides overrides_;
  std::shared_ptr<const Definition> definition_;
};

}  // namespace myxo::membranes
