#include "tests/app/window/screen.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <span>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo::test::window {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_shown_by(Display* display, Window window, pid_t process) {
  Atom type = 0;
  int format = 0;
  unsigned long count = 0;
  unsigned long left = 0;
  unsigned char* data = nullptr;
  XGetWindowProperty(display, window, XInternAtom(display, "_NET_WM_PID", False), 0, 1, False, XA_CARDINAL,
                     &type, &format, &count, &left, &data);
  const bool owned = data != nullptr && count == 1 && *reinterpret_cast<long*>(data) == process;
  XFree(data);
  XWindowAttributes attributes{};
  return owned && XGetWindowAttributes(display, window, &attributes) != 0 &&
         attributes.map_state == IsViewable;
}

std::optional<Window> find_under(Display* display, Window parent, pid_t process) {
  if (is_shown_by(display, parent, process)) return parent;
  Window ignored = 0;
  Window* children = nullptr;
  unsigned count = 0;
  if (XQueryTree(display, parent, &ignored, &ignored, &children, &count) == 0) return std::nullopt;
  std::optional<Window> found;
  for (const Window child : std::span(children, count)) {
    if (!found) found = find_under(display, child, process);
  }
  XFree(children);
  return found;
}

}  // namespace

struct Screen::Connection {
  std::unique_ptr<Display, int (*)(Display*)> display;
  Window inbox = 0;  // A hidden window that receives the clipboard's text.
};

Screen::Screen() {
  if (variable("MYXO_TEST_DISPLAY") == "1") {
    name_ = variable("DISPLAY");
  } else {
    server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24",
                                             "-nolisten", "tcp", "-noreset"},
                    "");
    eventually([&] { return server_->output().ends_with('\n') || server_->exit_status(); });
    if (server_->output().empty()) throw Error::failure("Xvfb did not start: " + server_->errors());
    name_ = ":" + std::string(trim(server_->output()));
  }
  connection_ = std::make_unique<Connection>(Connection{{XOpenDisplay(name_.c_str()), XCloseDisplay}});
  if (!connection_->display) throw Error::failure("cannot open the display " + name_);
  Display* display = connection_->display.get();
  connection_->inbox = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  // Xlib would end the process over a window that vanishes between two requests.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

Screen::~Screen() = default;

std::optional<Screen::WindowId> Screen::window_of(pid_t process) const {
  Display* display = connection_->display.get();
  return find_under(display, XDefaultRootWindow(display), process);
}

Screenshot Screen::capture(WindowId window) const {
  Display* display = connection_->display.get();
  XWindowAttributes attributes{};
  XGetWindowAttributes(display, window, &attributes);
  XImage* image =
      XGetImage(display, window, 0, 0, attributes.width, attributes.height, XAllPlanes(), ZPixmap);
  if (image == nullptr) throw Error::failure("the window is no longer on the screen");
  Screenshot screenshot{{image->width, image->height},
                        std::vector<unsigned char>(3 * image->width * image->height)};
  unsigned char* next = screenshot.bytes.data();
  for (int y = 0; y < image->height; ++y) {
    for (int x = 0; x < image->width; ++x) {
      const unsigned long pixel = XGetPixel(image, x, y);
      for (int shift = 16; shift >= 0; shift -= 8) *next++ = static_cast<unsigned char>(pixel >> shift);
    }
  }
  XDestroyImage(image);
  return screenshot;
}

void Screen::act(const std::string& commands) const {
  std::vector<std::string> arguments{"xdotool"};
  for (const std::string_view word : split(commands, ' ')) arguments.emplace_back(word);
  Child xdotool(arguments, name_);
  if (xdotool.finish() != 0)
    throw Error::failure(fmt::format("xdotool {} failed: {}", commands, xdotool.errors()));
}

void Screen::clear_clipboard() const {
  Display* display = connection_->display.get();
  const Atom selection = XInternAtom(display, "CLIPBOARD", False);
  XSetSelectionOwner(display, selection, None, CurrentTime);
  XDeleteProperty(display, connection_->inbox, selection);
  XSync(display, True);
}

std::string Screen::clipboard() const {
  Display* display = connection_->display.get();
  const Atom selection = XInternAtom(display, "CLIPBOARD", False);
  const Window inbox = connection_->inbox;
  XConvertSelection(display, selection, XInternAtom(display, "UTF8_STRING", False), selection, inbox,
                    CurrentTime);
  XEvent event{};
  if (!eventually([&] { return XCheckTypedWindowEvent(display, inbox, SelectionNotify, &event) != 0; }, 1))
    return {};
  Atom type = 0;
  int format = 0;
  unsigned long count = 0;
  unsigned long left = 0;
  unsigned char* data = nullptr;
  XGetWindowProperty(display, inbox, selection, 0, 1 << 20, True, AnyPropertyType, &type, &format, &count,
                     &left, &data);
  const std::unique_ptr<unsigned char, int (*)(void*)> text(data, XFree);
  return {data, data + count};
}

}  // namespace myxo::test::window
