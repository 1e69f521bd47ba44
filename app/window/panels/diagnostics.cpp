#include "app/window/panels/diagnostics.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <sys/utsname.h>

#include <algorithm>
#include <thread>

#include "app/window/session/undo_history.hpp"
#include "app/window/toolkit/heap_usage.hpp"
#include "app/window/toolkit/system_clipboard.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

std::string gl_text(GLenum name) {
  return reinterpret_cast<const char*>(glGetString(name));
}

std::string describe_encoder() {
  try {
    Process ffmpeg({"ffmpeg", "-version"}, "");
    ffmpeg.wait();
    const std::string output = ffmpeg.output();
    return output.substr(0, std::min(output.find(" Copyright"), output.find('\n')));
  } catch (const Error& error) {
    return error.what();
  }
}

std::string describe_memory(const Device& device) {
  const HeapUsage heap = HeapUsage::in_use();
  return fmt::format("{} bytes on the device, {} on the heap{}", device.allocated_memory(), heap.all,
                     heap.own ? fmt::format(", {} of them Myxo's own", *heap.own) : "");
}

std::string describe_script(const Run& run) {
  const auto strokes = std::ranges::count_if(run.script().take.actions, begins_stroke);
  std::size_t keys = 0;
  for (const Track& track : run.script().timeline.tracks) keys += track.keys.size();
  return fmt::format("{} strokes, {} keys{}", strokes, keys, run.is_replayable() ? "" : ", edited rules");
}

std::string describe_cards(const CardLayout& cards) {
  std::vector<std::string> parts;
  for (const auto& [name, box] : cards.placed())
    parts.push_back(fmt::format("{} at {} {} {} {}", name, box.low.x, box.low.y, box.high.x, box.high.y));
  return join(parts, ", ");
}

}  // namespace

void Diagnostics::copy() {
  scene_.messages().attempt([&] {
    set_clipboard_text(text());
    scene_.messages().confirm("The diagnostics are on the clipboard, to paste into a bug report.");
  });
}

// Nothing here runs on the device, which may be the very thing that has failed.
std::string Diagnostics::text() {
  utsname system{};
  uname(&system);
  const Simulation& simulation = scene_.simulation();
  const gl::PixelBuffer& frame = viewport_.frame();
  std::vector<std::string> lines{
      fmt::format("Myxo {}, compiler {}", version(), __VERSION__),
      fmt::format("System: {} {} ({}), {}, {} cores", system.sysname, system.release, system.version,
                  system.machine, std::thread::hardware_concurrency()),
      fmt::format("Device: {}, {}", device_.description(), format_bytes(device_.info().memory)),
      "Memory: " + describe_memory(device_),
      fmt::format("OpenGL: {}, {}", gl_text(GL_RENDERER), gl_text(GL_VERSION)),
      fmt::format("Window: {} at scale {}, GLFW {}", to_text(window_.size()), gui_.scale(),
                  glfwGetVersionString()),
      fmt::format("Frames: {}, {}", to_text(frame.size()), frame.is_shared() ? "OpenGL interop" : "copied"),
      "Encoder: " + describe_encoder(),
      fmt::format("Scene: {}, {}, step {}", Path(scene_.name()).filename().string(),
                  to_text(simulation.size()), simulation.steps_done()),
      "Script: " + describe_script(scene_.run()),
      "Cards: " + describe_cards(cards_),
      "In use: " + join(features_in_use_(), ", ")};
  for (const Parameter& parameter : simulation.parameters().all()) {
    if (parameter.name == "seed" || parameter.value != parameter.default_value)
      lines.push_back(fmt::format("Setting: {}={}", parameter.name, to_text(parameter.value)));
  }
  for (const Message& message : scene_.messages().all()) {
    if (message.kind == Message::Kind::error) lines.push_back("Error: " + message.text);
    if (message.kind == Message::Kind::warning) lines.push_back("Warning: " + message.text);
  }
  return join(lines, "\n") + "\n";
}

}  // namespace myxo
