#include <png.h>
#include <stb/stb_image_write.h>

#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;
using namespace std::string_literals;

class Files : public testing::Test, protected ScratchFolder {
 protected:
  std::vector<double> loaded(const std::string& name, const std::string& file,
                             const std::string& size) const {
    const std::string scene = model("fields.heat = {}\nlayers.food.brush = 10");
    return plane(*open_simulation(cpu_device(), scene_of(scene, {"world.size=" + size}, {name + "=" + file})),
                 name);
  }

  std::string png(png_uint_32 format, png_uint_32 width, const void* pixels,
                  const void* palette = nullptr) const {
    png_image image{
        .version = PNG_IMAGE_VERSION, .width = width, .height = 1, .format = format, .colormap_entries = 3};
    EXPECT_NE(png_image_write_to_file(&image, path("picture.PNG").c_str(), 0, pixels, 0, palette), 0);
    return path("picture.PNG");
  }

  std::string npy(const std::string& type, const std::string& order, const std::string& shape,
                  const std::string& data) const {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type, order, shape);
    return write("array.npy", "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data);
  }

  std::unique_ptr<Simulation> ants_from(const std::string& table) const {
    return open_simulation(cpu_device(),
                           scene_of("ants", {"world.size=80x50"}, {"ant=" + write("ants.csv", table)}));
  }
};

TEST_F(Files, EveryKindOfPictureLoadsByItsBrightness) {
  const std::uint8_t grey[] = {0, 51, 255};
  const std::uint8_t palette[] = {255, 255, 255, 0, 0, 0, 51, 51, 51};
  const std::uint8_t indices[] = {1, 2, 0};
  const std::uint8_t clear[] = {255, 255, 255, 0, 255, 255, 255, 51, 255, 255, 255, 255};
  const std::uint16_t deep[] = {0, 13107, 65535};
  const auto expected = Pointwise(DoubleNear(1e-6), {0.0, 0.2, 1.0});
  EXPECT_THAT(loaded("heat", png(PNG_FORMAT_GRAY, 3, grey), "3x1"), expected);
  EXPECT_THAT(loaded("heat", png(PNG_FORMAT_RGB_COLORMAP, 3, indices, palette), "3x1"), expected);
  EXPECT_THAT(loaded("heat", png(PNG_FORMAT_RGBA, 3, clear), "3x1"), expected);
  EXPECT_THAT(loaded("heat", png(PNG_FORMAT_LINEAR_Y, 3, deep), "3x1"), expected);
  EXPECT_THAT(loaded("food", path("picture.PNG"), "3x1"), ElementsAre(0, 2, 10));
  stbi_write_jpg(path("photo.jpg").c_str(), 3, 1, 1, grey, 100);
  EXPECT_THAT(loaded("heat", path("photo.jpg"), "3x1"), Pointwise(DoubleNear(0.02), {0.0, 0.2, 1.0}));
  const std::uint16_t faint[] = {1};
  EXPECT_THAT(loaded("heat", png(PNG_FORMAT_LINEAR_Y, 1, faint), "1x1"), ElementsAre(double{1.0F / 65535}));
}

TEST_F(Files, PicturesAreScaledAndThinWallsSurviveIt) {
  const std::uint8_t lines[] = {255, 255, 255, 0, 255, 255, 255, 255};
  EXPECT_THAT(loaded("heat", png(PNG_FORMAT_GRAY, 8, lines), "2x2"), ElementsAre(0.75, 1, 0.75, 1));
  EXPECT_THAT(loaded("walls", path("picture.PNG"), "2x1"), ElementsAre(1, 0));
  const std::uint8_t ink[] = {0, 255, 0, 0};
  EXPECT_THAT(loaded("walls", png(PNG_FORMAT_GA, 2, ink), "4x1"), ElementsAre(1, 1, 0, 0));
}

TEST_F(Files, ExportedPicturesLoadBack) {
  const auto ants = open_simulation(cpu_device(), scene_of("ants", {"world.size=160x100"}));
  ants->export_to("walls", path("walls.png"));
  EXPECT_GT(measure(*ants, "walls.total"), 100);
  EXPECT_EQ(loaded("walls", path("walls.png"), "160x100"), plane(*ants, "walls"));
  ants->export_to("nest", path("nest.png"));
  EXPECT_EQ(loaded("heat", path("nest.png"), "160x100"), plane(*ants, "nest"));
}

TEST_F(Files, ArraysLoadInAnyUsualTypeAndOrder) {
  EXPECT_THAT(loaded("heat", npy("|u1", "True", "2, 3", "\1\4\2\5\3\6"), "3x2"),
              ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(loaded("food", npy(">i2", "False", "1, 2", "\1\0\xFF\xFE"s), "2x1"), ElementsAre(256, -2));
  EXPECT_THAT(loaded("heat", npy("<f8", "False", "1, 1", "\0\0\0\0\0\0\xF8\x3F"s), "1x1"), ElementsAre(1.5));
  EXPECT_THAT(loaded("walls", npy("|b1", "False", "1, 2", "\0\1"s), "2x1"), ElementsAre(0, 1));
  EXPECT_EQ(read("out.npy").substr(0, 70),
            "\x93NUMPY\1\0v\0{'descr': '|u1', 'fortran_order': False, 'shape': (1, 2), } "s);
}

TEST_F(Files, ABadOneIsRefusedWithItsCause) {
  const auto refusal = [&](const std::string& name, const std::string& file) {
    return error_from([&] { loaded(name, file, "2x1"); });
  };
  EXPECT_THAT(refusal("heat", npy("|u1", "False", "2, 1", "ab")),
              HasSubstr("shape is (2, 1), and a world of 2x1 needs (1, 2)"));
  EXPECT_THAT(refusal("heat", npy("<c8", "False", "1, 2", "")), HasSubstr("its elements are '<c8'"));
  EXPECT_THAT(refusal("heat", npy("<f4", "False", "1, 2", "abcd")), HasSubstr("cut short"));
  EXPECT_THAT(refusal("heat", npy("<f4", "False", "1, 2", "abcd\0\0\xC0\x7F"s)),
              HasSubstr("cell (1, 0) holds nan"));
  EXPECT_THAT(refusal("food", npy("<f4", "False", "1, 2", "\0\0\0\x3F\0\0\0\0"s)),
              HasSubstr("holds 0.5, which is not a whole"));
  EXPECT_THAT(refusal("heat", write("notes.png", "Dear diary")), HasSubstr("notes.png: is not a picture"));
  EXPECT_THAT(refusal("heat", write("vast.png", "P5 30000 30000 255 ")),
              HasSubstr("the limit is the area of 16384x16384"));
  EXPECT_THAT(refusal("heat", path("absent.png")), HasSubstr("absent.png: cannot be read"));
  EXPECT_THAT(refusal("het", path("absent.png")), HasSubstr("Did you mean 'heat'?"));
}

TEST_F(Files, ABreedComesBackFromItsTableToTheBit) {
  const auto ants = open_simulation(cpu_device(), scene_of("ants", {"world.size=80x50"}));
  ants->step(300);
  ants->export_to("ant", path("first.csv"));
  ants_from(read("first.csv"))->export_to("ant", path("second.csv"));
  EXPECT_TRUE(read("first.csv").starts_with("id,x,y,heading,carrying,deliveries,signal\n0,"));
  EXPECT_EQ(read("second.csv"), read("first.csv"));
}

TEST_F(Files, ATableLoadsAsSpreadsheetsSaveIt) {
  for (const char* table :
       {"x,y,carrying\n1.5,2,1\n", "\xEF\xBB\xBFMy ants\r\n\r\n\"X\", Y ,Carrying,\r\n1.5,2,TRUE,\r\n,,,\r\n",
        ",x,remarks,y,carrying,notes\n0,1.5,lost,2,1,", "carrying;x;y\n1;1,5;2",
        "x\ty\tcarrying\n1.5\t2\t1"}) {
    EXPECT_THAT(agents(*ants_from(table), "ant"), ElementsAre(ElementsAre(0, 1.5, 2, 0, 1, 0, 0))) << table;
  }
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"1,2\n", "ants.csv: no line names the columns"},
      {"x,y,haeding\n", "ants.csv:1: ant has no 'haeding'. Did you mean 'heading'?"},
      {"x,y\n80,1\n", "ants.csv:2: x must be a number from 0 to under 80"},
      {"x,y\n1,5,2\n", "ants.csv:2: this row has 3 values"},
      {"id,x,y\n4,1,1\n4,2,2\n", "ants.csv:3: the id 4 is used twice"}};
  for (const auto& mistake : mistakes)
    EXPECT_THAT(error_from([&] { ants_from(mistake.first); }), HasSubstr(mistake.second));
}

}  // namespace
}  // namespace myxo::test
