// A picture depends on what the camera sees, and not on the frame's pixels or on the frame rate.

#include "render/camera.hpp"
#include "render/painter.hpp"
#include "tests/sim/agents/language/model_text.hpp"

namespace myxo::test {
namespace {

struct Shot {
  Size size;
  int supersampling = 1;
  bool economy = false;
};

std::vector<std::uint8_t> take_shot(Device& device, Simulation& world, const Shot& shot, float seconds = 0) {
  Buffer pixels = device.buffer(std::size_t{4} * shot.size.width * shot.size.height);
  Painter(device, shot.supersampling)
      .paint(world, Camera::from(world.parameters()).view(world.size(), shot.size), seconds, shot.economy,
             pixels);
  return pixels.read<std::uint8_t>(pixels.size());
}

// Averages the light of a frame down to 18 by 32 squares, and returns their sRGB levels.
std::vector<glm::vec3> squares_of(const std::vector<std::uint8_t>& frame, Size size) {
  std::array<float, 256> linear{};
  for (std::size_t i = 0; i < linear.size(); ++i)
    linear.at(i) = Colour{static_cast<float>(i) / 255, 0, 0}.linear().x;
  const int side = size.width / 18;
  std::vector<glm::vec3> squares(std::size_t{18} * 32);
  const std::uint8_t* pixel = frame.data();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, pixel += 4)
      squares[(y / side * 18) + (x / side)] +=
          glm::vec3(linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]);
  }
  for (glm::vec3& square : squares) {
    const Colour mean = colour_from_linear(square / static_cast<float>(side * side));
    square = 255.0F * glm::vec3(mean.red, mean.green, mean.blue);
  }
  return squares;
}

// The root of the mean square, in levels out of 255.
double difference(const std::vector<glm::vec3>& one, const std::vector<glm::vec3>& other) {
  double sum = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    const glm::vec3 gap = one[i] - other[i];
    sum += (gap.x * gap.x) + (gap.y * gap.y) + (gap.z * gap.z);
  }
  return std::sqrt(sum / (3.0 * static_cast<double>(one.size())));
}

MYXO_ON_EACH_DEVICE(SamePicture);

TEST_P(SamePicture, ALargeFrameAveragesDownToASmallOne) {
  const std::vector<std::tuple<std::string, Settings, std::vector<double>>> cases{
      {"physarum", {"world.size=240x400"}, {1, 2.1, 8}}, {"flocking", {"world.size=240x400"}, {1, 4}},
      {"ants-maze", {"world.size=100x160"}, {1}},        {"gray-scott", {"world.size=100x160"}, {1}},
      {"life", {"world.size=300x500"}, {1, 3, 12}},      {"life", {"world.size=1200x2000"}, {0.8}}};
  for (const auto& [name, settings, zooms] : cases) {
    const auto world = open_simulation(device(), scene_of(name, settings));
    world->step(40);
    for (const double zoom : zooms) {
      world->parameters().set("view.zoom", zoom);
      const auto squares = [&](const Shot& shot) {
        return squares_of(take_shot(device(), *world, shot), shot.size);
      };
      const std::vector<glm::vec3> large = squares({{900, 1600}});
      SCOPED_TRACE(fmt::format("{} at zoom {}", name, zoom));
      EXPECT_LT(difference(squares({{360, 640}}), large), 2);
      EXPECT_LT(difference(squares({{180, 320}, 2}), large), 3);
      // This is the window's picture on a CPU, which counts a distant Life in larger tiles.
      EXPECT_LT(difference(squares({{450, 800}, 1, true}), large), zoom < 1 ? 5 : 2);
    }
  }
}

TEST_P(SamePicture, TheAfterglowFadesAlikeAtTwiceTheFrameRate) {
  const ModelText model;
  const std::string dying =
      model.write("a.model", "world 180 x 320\nbreed dot (density = 1, brightness = 4) { step { die } }");
  for (const Scene& scene : {scene_of(dying, {"view.afterglow=0.8", "view.speed=4"}),
                             scene_of("life", {"world.size=36x64", "life.rule=B/S", "view.speed=4"})}) {
    const auto last_frame = [&](int steps_a_frame, int frames_a_second) {
      const auto world = open_simulation(device(), scene);
      const Shot shot{{90, 160}};
      std::vector<std::uint8_t> frame = take_shot(device(), *world, shot);
      while (world->steps_done() < 24) {
        world->step(steps_a_frame);
        frame = take_shot(device(), *world, shot, 1.0F / static_cast<float>(frames_a_second));
      }
      return squares_of(frame, shot.size);
    };
    const std::vector<glm::vec3> usual = last_frame(4, 30);
    EXPECT_LT(difference(last_frame(2, 60), usual), 2) << scene.name;
    // At the same frame rate, half the steps a frame is slow motion, which has more time to fade.
    EXPECT_GT(difference(last_frame(2, 30), usual), 5) << scene.name;
  }
}

}  // namespace
}  // namespace myxo::test
