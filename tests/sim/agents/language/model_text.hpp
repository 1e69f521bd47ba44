#pragma once

#include "sim/scene/scene_source.hpp"
#include "studio/opening.hpp"
#include "studio/reopening.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {

// Opens models that a test has as text. The file is a.model.
class ModelText : public ScratchFolder {
 public:
  std::unique_ptr<Simulation> open(Device& device, std::string_view text,
                                   const Settings& settings = {}) const {
    return open_simulation(device, scene_of(write("a.model", text), settings));
  }

  // What the checker says, with no device.
  std::string mistakes_in(std::string_view text) const {
    return error_from([&] { check_scene({write("a.model", text)}); });
  }
};

inline constexpr const char* no_mistakes = "(nothing was thrown)";

}  // namespace myxo::test
