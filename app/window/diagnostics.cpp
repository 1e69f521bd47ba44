#include "app/window/diagnostics.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <sys/utsname.h>

#include <algorithm>
#include <thread>

#include "app/window/heap.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "studio/run.hpp"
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
  const Heap heap = Heap::in_use();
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

std::string describe_use(Workbench& bench) {
  std::vector<std::string> parts;
  for (const auto& [name, is_on] : {std::pair{"playing", bench.lab.is_playing()},
                                    {"rewinding", bench.lab.is_on_its_way()},
                                    {"panels", bench.shows_panels},
                                    {"editor", bench.editing.is_open()},
                                    {"timeline", bench.lab.is_directing()},
                                    {"plots", bench.plots.is_open()},
                                    {"shortcuts", bench.shows_shortcuts},
                                    {"typing", Gui::is_typing()},
                                    {"trial", bench.editing.live().is_trying()},
                                    {"opening", bench.editing.arrival().scene() != nullptr},
                                    {"dialog", bench.file_dialog.is_open()},
                                    {"recording", bench.capture.is_recording()},
                                    {"rendering", bench.rendering.is_running()},
                                    {"full screen", glfwGetWindowMonitor(bench.shell.handle()) != nullptr}}) {
    if (is_on) parts.emplace_back(name);
  }
  return join(parts, ", ");
}

// It asks nothing of the device, which may be the very thing that has failed.
std::string diagnostics(Workbench& bench) {
  utsname system{};
  uname(&system);
  const Simulation& simulation = bench.lab.simulation();
  const gl::PixelBuffer& frame = bench.viewport.frame();
  std::vector<std::string> lines{
      fmt::format("Myxo {}, compiler {}", version(), __VERSION__),
      fmt::format("System: {} {} ({}), {}, {} cores", system.sysname, system.release, system.version,
                  system.machine, std::thread::hardware_concurrency()),
      fmt::format("Device: {}, {}", bench.device.description(), format_bytes(bench.device.info().memory)),
      "Memory: " + describe_memory(bench.device),
      fmt::format("OpenGL: {}, {}", gl_text(GL_RENDERER), gl_text(GL_VERSION)),
      fmt::format("Window: {} at scale {}, GLFW {}", to_text(bench.shell.size()), bench.gui.scale(),
                  glfwGetVersionString()),
      fmt::format("Frames: {}, {}", to_text(frame.size()), frame.is_shared() ? "OpenGL interop" : "copied"),
      "Encoder: " + describe_encoder(),
      fmt::format("Scene: {}, {}, step {}", Path(bench.lab.scene_name()).filename().string(),
                  to_text(simulation.size()), simulation.steps_done()),
      "Script: " + describe_script(bench.lab.run()),
      "Cards: " + describe_cards(bench.cards),
      "In use: " + describe_use(bench)};
  for (const Parameter& parameter : simulation.parameters().all()) {
    if (parameter.name == "seed" || parameter.value != parameter.default_value)
      lines.push_back(fmt::format("Setting: {}={}", parameter.name, to_text(parameter.value)));
  }
  for (const Message& message : bench.messages.all()) {
    if (message.kind == Message::Kind::error) lines.push_back("Error: " + message.text);
    if (message.kind == Message::Kind::warning) lines.push_back("Warning: " + message.text);
  }
  return join(lines, "\n") + "\n";
}

}  // namespace

void copy_diagnostics(Workbench& bench) {
  bench.messages.attempt([&] {
    bench.shell.set_clipboard_text(diagnostics(bench));
    bench.messages.confirm("The diagnostics are on the clipboard, to paste into a bug report.");
  });
}

}  // namespace myxo
