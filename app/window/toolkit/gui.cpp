#include "app/window/toolkit/gui.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "app/window/toolkit/imgui_versions.hpp"
#include "app/window/toolkit/theme.hpp"

namespace myxo {
namespace {

constexpr const char* glsl_version = "#version 330 core";

}  // namespace

Gui::Gui(NativeWindow& window, std::optional<float> scale) : window_(window), chosen_scale_(scale) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // An idle window draws no frames to blink in.
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
  ImGui_ImplOpenGL3_Init(glsl_version);
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::change_scale(float change) {
  chosen_scale_ = std::clamp(chosen_scale_.value_or(scale_) + change, 0.75F, 4.0F);
}

void Gui::begin_frame(std::span<const Input> inputs) {
  const float wanted = chosen_scale_.value_or(window_.display_scale());
  if (wanted != scale_) {
    scale_ = wanted;
    // Starting the back end afresh is the one way to replace the font texture that every version supports.
    ImGui_ImplOpenGL3_Shutdown();
    apply_theme(scale_);
    ImGui_ImplOpenGL3_Init(glsl_version);
  }
  for (const Input& input : inputs) forward(input);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();

  ImGuiIO& io = ImGui::GetIO();
  const Size size = window_.size();
  io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
  io.DisplayFramebufferScale = {1, 1};
  // The back end asks GLFW how things are now, which after a slow frame is some way ahead of the queue.
  imgui::override_input(cursor_, buttons_, modifiers_);
  ImGui::NewFrame();
}

void Gui::forward(const Input& input) {
  GLFWwindow* window = window_.handle();
  if (input.kind == Input::Kind::key || input.kind == Input::Kind::button)
    modifiers_ = modifiers_after(input);
  switch (input.kind) {
    case Input::Kind::move:
    case Input::Kind::enter:
      cursor_ = input.cursor;
      break;
    case Input::Kind::leave:
      if (std::ranges::count(buttons_, true) == 0) cursor_ = glm::vec2(-FLT_MAX);
      break;
    case Input::Kind::button:
      if (std::cmp_less(input.code, buttons_.size())) {
        buttons_.at(static_cast<std::size_t>(input.code)) = input.action == GLFW_PRESS;
      }
      ImGui_ImplGlfw_MouseButtonCallback(window, input.code, input.action, input.modifiers);
      break;
    case Input::Kind::scroll:
      ImGui_ImplGlfw_ScrollCallback(window, input.scroll.x, input.scroll.y);
      break;
    case Input::Kind::key:
      // Tab hides the sidebar, and must not also move the keyboard into one of its fields.
      if (input.code == GLFW_KEY_TAB) break;
      ImGui_ImplGlfw_KeyCallback(window, input.code, input.scancode, input.action, input.modifiers);
      break;
    case Input::Kind::character:
      ImGui_ImplGlfw_CharCallback(window, static_cast<unsigned>(input.code));
      break;
    case Input::Kind::focus:
      ImGui_ImplGlfw_WindowFocusCallback(window, input.action);
      break;
    default:
      break;
  }
}

bool Gui::wants_mouse() {
  return ImGui::GetIO().WantCaptureMouse;
}

bool Gui::is_typing() {
  return ImGui::GetIO().WantTextInput;
}

void Gui::claim_keyboard() {
  ImGui::GetIO().WantTextInput = true;
}

bool Gui::has_open_menu() {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool Gui::close_menus() {
  const bool was_open = has_open_menu();
  ImGui::ClosePopupsExceptModals();
  return was_open;
}

void Gui::draw() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace myxo
