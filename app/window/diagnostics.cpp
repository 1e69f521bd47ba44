#include "app/window/diagnostics.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <sys/utsname.h>

#include <thread>

#include "base/process.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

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
      fmt::format("Device: {}, {} of {} in use", bench.device.description(),
                  format_bytes(bench.device.allocated_memory()), format_bytes(bench.device.info().memory)),
      fmt::format("OpenGL: {}, {}", gl_text(GL_RENDERER), gl_text(GL_VERSION)),
      fmt::format("Window: {} at scale {}, GLFW {}", to_text(bench.shell.size()), bench.gui.scale(),
                  glfwGetVersionString()),
      fmt::format("Frames: {}, {}", to_text(frame.size()), frame.is_shared() ? "OpenGL interop" : "copied"),
      "Encoder: " + describe_encoder(),
      fmt::format("Scene: {}, {}, step {}", Path(bench.lab.scene_name()).filename().string(),
                  to_text(simulation.size()), simulation.steps_done())};
  for (const Parameter& parameter : simulation.parameters().all()) {
    if (parameter.name == "seed" || parameter.value != parameter.default_value)
      lines.push_back(fmt::format("Setting: {}={}", parameter.name, to_text(parameter.value)));
  }
  for (const Message& message : bench.messages.all()) {
    if (message.is_error) lines.push_back("Error: " + message.text);
  }
  return join(lines, "\n") + "\n";
}

}  // namespace

void copy_diagnostics(Workbench& bench) {
  bench.messages.attempt([&] {
    bench.shell.set_clipboard_text(diagnostics(bench));
    bench.messages.tell("The diagnostics are on the clipboard, to paste into a bug report.");
  });
}

}  // namespace myxo
