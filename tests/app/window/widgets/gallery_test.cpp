#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "base/embedded.hpp"
#include "base/temporary_folder.hpp"
#include "sim/files/picture.hpp"
#include "sim/scene/scene.hpp"

namespace myxo::test {
namespace {

TEST(Gallery, EveryBuiltInSceneHasAPictureAndNoneIsLeftOver) {
  std::set<std::string> wanted;
  for (const SceneSummary& scene : built_in_scenes())
    wanted.insert("assets/thumbnails/" + scene.name + ".jpg");
  for (const auto& [path, jpeg] : embedded_files()) {
    if (!path.starts_with("assets/thumbnails/")) continue;
    EXPECT_EQ(wanted.erase(std::string(path)), 1) << path << " is of no scene.";
    const TemporaryFolder folder;
    write_file(folder.path() / "picture.jpg", jpeg);
    const Raster picture = read_picture(folder.path() / "picture.jpg", 0);
    EXPECT_EQ(picture.size, (Size{224, 126})) << path;
    const auto [darkest, brightest] = std::ranges::minmax(picture.values);
    EXPECT_GT(brightest - darkest, 0.25) << path << " shows nothing.";
  }
  EXPECT_THAT(wanted, testing::IsEmpty()) << "Run scripts/thumbnails SCENE.";
}

}  // namespace
}  // namespace myxo::test
