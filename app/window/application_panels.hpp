#pragma once

#include "app/window/application_parts.hpp"
#include "app/window/panels/inspector_panel.hpp"
#include "app/window/panels/overlays.hpp"
#include "app/window/panels/picture_frame.hpp"
#include "app/window/panels/preset_question.hpp"
#include "app/window/panels/rules_panel.hpp"
#include "app/window/panels/shortcuts_sheet.hpp"
#include "app/window/panels/sidebar.hpp"
#include "app/window/panels/status_line.hpp"
#include "app/window/panels/timeline_panel.hpp"
#include "app/window/panels/variations_panel.hpp"
#include "app/window/presentation/presentation.hpp"

namespace myxo {

// Builds each panel with the parts that it uses, lays the panels out, and draws them.
class ApplicationPanels {
 public:
  explicit ApplicationPanels(ApplicationParts& parts);

  // Call this before the shortcuts get the input, so that they know whether the user is typing.
  void handle(const Input& input) { rules_.handle(input); }
  // The part of the window that the panels leave for the world.
  Rectangle world_area() const;
  void draw();
  ComparisonPanel& comparison() { return comparison_; }

 private:
  bool shows_sidebar() const;

  ApplicationParts& parts_;
  Session& session_ = parts_.session;
  OpenScene& scene_ = session_.scene;
  std::vector<ShortcutLabel> shortcuts_;

  ParameterRows rows_{scene_, session_.editor, session_.keyframes};
  SidebarHeader header_{parts_.window,    parts_.reloads, parts_.camera,
                        session_.history, parts_.visible, parts_.messages};
  FileMenus file_menus_{scene_,        session_.loader, parts_.opener, parts_.saves,
                        parts_.recent, parts_.recovery, parts_.visible};
  ScenePanel scene_panel_{scene_,          session_.loader, parts_.opener,
                          parts_.viewport, file_menus_,     parts_.visible};
  RunPanel run_{scene_, session_.playback, session_.editor, rows_};
  ParameterPanels parameters_{scene_, session_.editor, rows_, parts_.file_dialog};
  ExplorePanel explore_{parts_.variations, parts_.comparison, parts_.visible};
  ButtonsPanel buttons_{scene_, session_.editor};
  BrushPanel brushes_{scene_, parts_.tools, parts_.clipboard, rows_};
  CataloguePanel catalogue_{scene_, session_.editor, parts_.tools, parts_.clipboard, rows_};
  PicturePanel pictures_{scene_, parts_.tools.pictures(), rows_, parts_.file_dialog};
  PictureFrame picture_frame_{parts_.tools.pictures(), parts_.viewport};
  MeasuresPanel measures_{scene_, parts_.plots};
  HelpPanel help_{parts_.diagnostics, parts_.visible};
  CapturePanel capture_{scene_, parts_.viewport, parts_.capture, parts_.render};
  Sidebar sidebar_{scene_,
                   parts_.visible,
                   {header_, scene_panel_, run_, catalogue_, parameters_, explore_, buttons_, brushes_,
                    pictures_, measures_, help_, capture_}};

  RecordingCards recording_{parts_.capture, parts_.render, parts_.messages, parts_.cards, parts_.wake_timer};
  AgentCard agent_{scene_, parts_.tracker, parts_.cards};
  PlotsCard plots_{scene_, parts_.plots, parts_.viewport, measures_, parts_.cards};
  RecoveryCard recovery_{parts_.recovery, parts_.saves, parts_.reloads.incoming(), parts_.cards};
  AnswerCard answer_{scene_, parts_.cards};
  LegendCard legend_{scene_, parts_.visible, parts_.cards};
  CellReadout readout_{scene_, parts_.viewport, parts_.tools, parts_.cards, parts_.wake_timer};
  ComparisonPanel comparison_{parts_.device,   scene_,       parts_.comparison,
                              parts_.viewport, parts_.cards, parts_.interop};
  PinnedCards pinned_{scene_, parts_.plots, parts_.cards, {run_, rows_, buttons_, brushes_, plots_, legend_}};
  Presentation presentation_{pinned_,       parts_.cards, parts_.visible,  parts_.origin,
                             parts_.window, parts_.gui,   parts_.messages, parts_.wake_timer};
  Overlays overlays_{parts_.messages,
                     parts_.visible,
                     parts_.cards,
                     parts_.wake_timer,
                     {recording_, agent_, plots_, recovery_, answer_, legend_, readout_, comparison_,
                      [this] { presentation_.draw_cards(); }, [this] { presentation_.draw_toolbar(); }}};

  VariationsPanel variations_{parts_.device, scene_, parts_.variations};
  PresetQuestion preset_question_{scene_, parts_.viewport, parts_.visible};
  StatusLine status_line_{parts_.device,   scene_,       session_.playback,
                          parts_.viewport, parts_.rates, parts_.wake_timer};
  TimelinePanel timeline_{scene_,          session_.playback, session_.keyframes,
                          parts_.viewport, parts_.music,      parts_.file_dialog};
  InspectorPanel inspector_{scene_, parts_.visible, parts_.wake_timer};
  RulesPanel rules_{parts_.reloads, parts_.visible, parts_.messages, parts_.wake_timer};
};

}  // namespace myxo
