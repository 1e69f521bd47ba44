#pragma once

#include "app/window/panels/layout.hpp"
#include "app/window/session/reload_controller.hpp"
#include "app/window/toolkit/native_window.hpp"
#include "app/window/view/camera_controller.hpp"

namespace myxo {

// The top row of the sidebar: the program's name, and buttons for the history, the editor and the view.
class SidebarHeader {
 public:
  SidebarHeader(NativeWindow& window, ReloadController& reloads, CameraController& camera,
                UndoHistory& history, Visibility& visible, Messages& messages)
      : window_(window),
        reloads_(reloads),
        camera_(camera),
        history_(history),
        visible_(visible),
        messages_(messages) {}

  void draw();

 private:
  void draw_history();

  NativeWindow& window_;
  ReloadController& reloads_;
  CameraController& camera_;
  UndoHistory& history_;
  Visibility& visible_;
  Messages& messages_;
};

}  // namespace myxo
