#include "sim/files/picture.hpp"
#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

class Widgets : public Window {};

TEST_F(Widgets, ThePadTheBallAndTheBrowseButtonDoWhatTheFlagsDo) {
  const Path model = write("types.toml", R"(
    layers.unused = {}
    world.size = [8, 8]
    params.wind = { value = [0, 0], range = [-1, 1] }
    params.photo = { type = "image", value = "" }
    params.spin = { type = "quat", value = [0, 0, 0, 1] })");
  const Path photo = model.parent_path() / "A photo.png";
  write_grey_png(photo, {{1, 1}, {0.5}});
  std::filesystem::permissions(write("zenity", fmt::format("#!/bin/sh\necho '{}'\n", photo.string())),
                               std::filesystem::perms::owner_all);
  const glm::ivec2 size(700, 900);
  const Screenshot expected = DrivenWindow(screen(),
                                           {model, "--paused", "--set", "wind=1,1", "--set", "spin=0,0,1,0",
                                            "--set", "photo=" + photo.string()},
                                           size)
                                  .capture_when_idle();

  const DrivenWindow window(screen(), {model, "--paused"}, size, model.parent_path());
  const Screenshot before = window.capture_when_idle();
  const glm::ivec2 pad(170, before.changes_from(expected, window.sidebar()).low.y + 10);
  // The tip of the ball's x axis is red, and is level with its middle.
  const glm::ivec2 tip = before.extent_of({255, 122, 112}, window.sidebar()).middle();
  window.drag(pad, pad + 100);
  window.click({314, pad.y + 58});
  window.drag({320, tip.y}, {100, tip.y});
  window.point_away();
  EXPECT_TRUE(eventually([&] { return window.capture().changes_from(expected, window.controls()).empty(); }));
}

}  // namespace
}  // namespace myxo::test::window
