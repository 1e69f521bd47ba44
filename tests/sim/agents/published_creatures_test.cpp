// Lenia's published catalogue, against a reference in float64 that shares no code with Myxo's reader or
// model.

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

class LeniaReference {
 public:
  explicit LeniaReference(const nlohmann::json& params)
      : slowness_(params["T"]), centre_(params["m"]), width_(params["s"]), growth_shape_(params["gn"]) {
    std::vector<double> peaks;
    const std::string fractions = params["b"];
    for (const std::string_view fraction : split(fractions, ',')) {
      const auto parts = split(fraction, '/');
      peaks.push_back(std::stod(std::string(parts[0])) /
                      (parts.size() > 1 ? std::stod(std::string(parts[1])) : 1));
    }
    const int radius = params["R"];
    const int ring_shape = params["kn"];
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) {
        const double rings = static_cast<double>(peaks.size()) * (std::sqrt((x * x) + (y * y)) / radius);
        if (rings >= static_cast<double>(peaks.size())) continue;
        taps_.push_back({x, y, peaks[static_cast<int>(rings)] * core(ring_shape, rings - std::floor(rings))});
        total_ += taps_.back().weight;
      }
    }
  }

  // The creature's cells in the middle of a square world.
  static std::vector<double> world_of(const std::string& text, int side) {
    std::vector<std::vector<double>> rows(1);
    std::size_t width = 0;
    int count = 0;
    int prefix = 0;
    for (const char letter : text.substr(0, text.find('!'))) {
      if (letter >= '0' && letter <= '9') {
        count = (10 * count) + letter - '0';
      } else if (letter >= 'p') {
        prefix = 24 * (letter - 'o');
      } else if (letter == '$') {
        rows.resize(rows.size() + std::max(std::exchange(count, 0), 1));
      } else {
        const int level = letter == 'o'                    ? 255
                          : letter == '.' || letter == 'b' ? 0
                                                           : std::exchange(prefix, 0) + letter - '@';
        rows.back().insert(rows.back().end(), std::max(std::exchange(count, 0), 1), level / 255.0);
        width = std::max(width, rows.back().size());
      }
    }
    std::vector<double> world(static_cast<std::size_t>(side) * side);
    for (std::size_t y = 0; y < rows.size(); ++y)
      std::ranges::copy(rows[y], &world.at(((((side - rows.size()) / 2) + y) * side) + ((side - width) / 2)));
    return world;
  }

  // Returns nothing where a flat growth curve jumps, since the last bit of the mean then decides.
  std::optional<double> next(const std::vector<double>& world, int side, int cell) const {
    const double* cells = world.data();
    double sum = 0;
    for (const auto& [x, y, weight] : taps_)
      sum += weight * cells[(((cell / side) + y + side) % side * side) + ((cell + x + side) % side)];
    const double off = ((sum / total_) - centre_) / width_;
    if (growth_shape_ == 3 && std::abs(std::abs(off) - 1) < 1e-4) return std::nullopt;
    const double bump = growth_shape_ == 1   ? std::pow(std::max(0.0, 1 - (off * off / 9)), 4)
                        : growth_shape_ == 2 ? std::exp(-off * off / 2)
                                             : static_cast<double>(std::abs(off) <= 1);
    return std::clamp(cells[cell] + (((2 * bump) - 1) / slowness_), 0.0, 1.0);
  }

 private:
  struct Tap {
    int x;
    int y;
    double weight;
  };

  static double core(int shape, double across) {
    if (shape == 1) return std::pow(4 * across * (1 - across), 4);
    if (shape == 2) return across > 0 ? std::exp(4 - (1 / (across * (1 - across)))) : 0;
    if (across < 0.25) return shape == 4 ? 0.5 : 0;
    return across <= 0.75 ? 1 : 0;
  }

  double slowness_;
  double centre_;
  double width_;
  int growth_shape_;
  std::vector<Tap> taps_;
  double total_ = 0;
};

class PublishedCreatures : public OnEachDevice {
 protected:
  void SetUp() override {
    const char* const named = std::getenv("MYXO_LENIA");
    if (named == nullptr) GTEST_SKIP() << "set MYXO_LENIA to the folder of Lenia's animals.json";
    folder = named;
    OnEachDevice::SetUp();
  }

  Path folder;
};
INSTANTIATE_TEST_SUITE_P(Each, PublishedCreatures, testing::Values("cpu", "cuda", "opencl_gpu"),
                         [](const auto& instance) { return instance.param; });

// Every cell must be right at the start. After a step, a hundred cells in and round the creature must be
// within 0.00002 of the reference.
TEST_P(PublishedCreatures, AllOpenAndTakeTheStepThatTheReferenceTakes) {
  const auto world = open_simulation(device(), {folder / "animals.json"});
  EXPECT_THAT(world->warnings(), testing::IsEmpty());
  const auto entries = world->clipboard()->catalogue();
  ASSERT_EQ(entries.size(), 548);
  auto entry = entries.begin();
  for (const nlohmann::json& creature :
       nlohmann::json::parse(read_bytes(folder / "animals.json", UINT32_MAX))) {
    if (!creature.contains("cells")) continue;
    const std::string& id = (*entry++)->id;
    world->parameters().set("creature", id);
    const Size suitable = world->parameters().get<Size>("world.size");
    const Size own = Size::parse(split((*(entry - 1))->about, ' ').front()).value();
    EXPECT_TRUE(own.width <= suitable.width && own.height <= suitable.height) << id;
    const int needed = std::max({own.width, own.height, (2 * creature["params"]["R"].get<int>()) + 1});
    const int side = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(needed, 64))));
    world->parameters().set("world.size", Size{side, side});
    world->reset();

    const std::vector<double> start = LeniaReference::world_of(creature["cells"], side);
    const auto as_float = [](double value) { return static_cast<float>(value); };
    ASSERT_TRUE(std::ranges::equal(world->read_array("cells").values, start, {}, {}, as_float)) << id;
    world->step(1);
    const std::vector<double> stepped = world->read_array("cells").values;
    const LeniaReference reference(creature["params"]);
    const auto line = [&](int length, int tenth) {
      return std::clamp(((side - length) / 2) - 1 + ((length + 1) * tenth / 9), 0, side - 1);
    };
    double worst = 0;
    for (int i = 0; i < 100; ++i) {
      const int cell = (line(own.height, i / 10) * side) + line(own.width, i % 10);
      worst = std::max(worst,
                       std::abs(reference.next(start, side, cell).value_or(stepped[cell]) - stepped[cell]));
    }
    EXPECT_LT(worst, 2e-5) << id;
  }
}

TEST_P(PublishedCreatures, HaveTheMassesOfTheOriginalProgram) {
  const auto world = open_simulation(device(), {folder / "animals.json"});
  const std::map<std::string, std::array<double, 4>> masses{
      {"O2u", {76.8627, 74.9432, 73.8544, 73.5190}},      {"O2b", {71.4588, 71.3900, 71.3952, 71.7049}},
      {"K4s", {193.7765, 193.8796, 194.9184, 197.4337}},  {"O4dp", {440.0902, 440.2219, 439.7483, 437.4444}},
      {"~S2p", {475.9961, 477.2078, 477.9000, 476.5000}}, {"~gldr", {5, 5, 5, 5}}};
  for (const auto& [code, expected] : masses) {
    world->parameters().set("creature", code);
    world->parameters().set("world.size", Size{128, 128});
    world->reset();
    const auto* mass = expected.data();
    for (const std::uint64_t step : {0, 1, 10, 100}) {
      world->step(step - world->steps_done());
      EXPECT_NEAR(measure(*world, "mass"), *mass++, 1e-3) << code << " at step " << step;
    }
  }
}

TEST_P(PublishedCreatures, OrbiumLivesWhenItIsTurnedAndScaled) {
  const auto world = open_simulation(
      device(),
      scene_of(folder / "animals.json", {"creature=none", "start=empty", "world.size=64x64", "radius=17"}));
  Clipboard& clipboard = *world->clipboard();
  clipboard.pick("O2u");
  for (const char* angle : {"0", "30", "45", "200"}) {
    world->reset();
    clipboard.stamp_settings()->set_from_text("angle", angle);
    clipboard.stamp(clipboard.stamp_text(), {5, 5});
    world->step(100);
    EXPECT_NEAR(measure(*world, "mass") / (17.0 / 13 * 17 / 13), 73.5, 2) << angle;
  }
}

TEST_P(PublishedCreatures, InThreeDimensionsAllOpenAndOneHasTheMassesOfTheOriginalProgram) {
  const auto world = open_simulation(device(), {folder / "animals3D.json"});
  EXPECT_THAT(world->warnings(), testing::IsEmpty());
  const auto entries = world->clipboard()->catalogue();
  ASSERT_EQ(entries.size(), 36);
  for (const CatalogueEntry* entry : entries) {
    world->parameters().set("creature", entry->id);
    world->reset();
    EXPECT_GT(measure(*world, "mass"), 100) << entry->id;
    EXPECT_TRUE(world->clipboard()->thumbnail(entry->id).pixels) << entry->id;
  }
  world->parameters().set("creature", std::string("4Gu2s"));
  world->reset();
  const auto pasted = open_simulation(device(), {.name = "pasted", .pasted = world->clipboard()->copy()});
  for (const auto& [step, mass] : {std::pair{0, 644.6039}, {1, 638.0657}, {10, 589.7130}, {100, 667.2843}}) {
    world->step(step - world->steps_done());
    EXPECT_NEAR(measure(*world, "mass"), mass, 2e-3) << "at step " << step;
  }
  pasted->step(10);
  EXPECT_NEAR(measure(*pasted, "mass"), 589.7130, 2e-3);
}

}  // namespace
}  // namespace myxo::test
