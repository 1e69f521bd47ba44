find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
add_subdirectory(${PROJECT_SOURCE_DIR}/render/gl ${PROJECT_BINARY_DIR}/render/gl)

add_library(myxo_window STATIC
  application.cpp capture.cpp gui.cpp lab.cpp messages.cpp navigator.cpp pacing.cpp parameter_editor.cpp
  shell.cpp shortcuts.cpp slider_scale.cpp theme.cpp toolbox.cpp viewport.cpp widgets.cpp window.cpp
  wording.cpp
  panels/brush_panel.cpp panels/measures_panel.cpp panels/capture_panel.cpp panels/help_panels.cpp panels/overlays.cpp panels/parameter_panels.cpp
  panels/readout.cpp panels/run_panel.cpp panels/scene_panel.cpp panels/sidebar.cpp panels/status_line.cpp)
target_compile_definitions(myxo_window PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(myxo_window PUBLIC myxo_render PRIVATE myxo_gl PkgConfig::imgui glfw ${CMAKE_DL_LIBS})
