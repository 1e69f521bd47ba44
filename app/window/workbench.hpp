#pragma once

#include "app/window/capture.hpp"
#include "app/window/card_layout.hpp"
#include "app/window/editing.hpp"
#include "app/window/file_dialog.hpp"
#include "app/window/follower.hpp"
#include "app/window/gui.hpp"
#include "app/window/keeper.hpp"
#include "app/window/plots.hpp"
#include "app/window/rendering.hpp"
#include "app/window/toolbox.hpp"

namespace myxo {

// The parts of the window that panels and shortcuts work on. Each is built from those above it, and the lab
// comes before the shell so that a bad scene is refused before any window appears.
struct Workbench {
  Workbench(Device& compute_device, const WindowOptions& options)
      : Workbench(compute_device, options, SceneWatch(options.scene)) {}
  Workbench(Device& compute_device, const WindowOptions& options, SceneWatch watch)
      : device(compute_device),
        lab(device, options.scene, messages),
        editing(device, lab, options.scene, std::move(watch)),
        shell(options),
        gui(shell, options.ui_scale),
        viewport(device, lab, options.interop),
        navigator(lab, viewport),
        toolbox(lab, viewport, navigator),
        capture(device, lab, viewport) {}

  Device& device;
  Messages messages;
  Lab lab;
  Editing editing;
  Shell shell;
  Gui gui;
  Viewport viewport;
  Navigator navigator;
  Follower follower{lab, viewport, navigator};
  Plots plots{lab};
  Toolbox toolbox;
  Capture capture;
  Rendering rendering{messages};
  FileDialog file_dialog;
  Keeper keeper{*this};
  RateMeter rates;
  Alarm alarm;
  CardLayout cards;
  bool shows_panels = true;
  bool shows_shortcuts = false;
};

}  // namespace myxo
