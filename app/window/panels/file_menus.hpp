#pragma once

#include "app/window/panels/layout.hpp"
#include "app/window/session/open_controller.hpp"
#include "app/window/session/save_controller.hpp"

namespace myxo {

// Two buttons, each with a menu. One opens files and unsaved work, and the other saves.
class FileMenus {
 public:
  FileMenus(OpenScene& scene, SceneLoader& loader, OpenController& opener, SaveController& saves,
            const RecentFiles& recent, RecoveryOffer& offer, Visibility& visible)
      : scene_(scene),
        loader_(loader),
        opener_(opener),
        saves_(saves),
        recent_(recent),
        offer_(offer),
        visible_(visible) {}

  void draw(float button_width);

 private:
  void draw_open_menu();
  void draw_save_menu();

  OpenScene& scene_;
  SceneLoader& loader_;
  OpenController& opener_;
  SaveController& saves_;
  const RecentFiles& recent_;
  RecoveryOffer& offer_;
  Visibility& visible_;
  // These are read from the disk when the menu opens.
  std::vector<RecoverableRun> runs_;
  std::vector<TextBackup> backups_;
};

}  // namespace myxo
