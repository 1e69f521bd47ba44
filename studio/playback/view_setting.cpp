#include "studio/playback/view_setting.hpp"

namespace myxo {

ViewSetting ViewSetting::of(const ScriptPlayer& player, const std::string& name) {
  const auto samples = player.take().view.find(name);
  return {name, player.simulation().parameters().at(name).value,
          player.record().initial_parameters.at(name).value,
          samples != player.take().view.end() ? samples->second : std::vector<Sample>()};
}

void ViewSetting::put_back(ScriptPlayer& player) const {
  player.simulation().parameters().set(name, value);
  // The camera has since moved in ways that are not undone, and the speed has set the pace of the steps.
  if (is_camera_parameter(name) || name == "view.speed") return;
  player.record().initial_parameters.set(name, initial_value);
  player.take().view.erase(name);
  if (!samples.empty()) player.take().view[name] = samples;
}

}  // namespace myxo
