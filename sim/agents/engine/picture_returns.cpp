#include "sim/agents/engine/picture_returns.hpp"

namespace myxo::agents {

void PictureReturns::run(const pass::ReturnToPicture& back) {
  const Patches& covered = patches_of(back.number, back.placed);
  Population& population = state_.populations[back.breed];
  if (covered.count == 0 || population.count() == 0) return;
  const Slices slices = slices_of_pictures(state_.planes.size());
  const LaunchInfo launch =
      state_.launch_over(back.breed, RandomStream::of(Purpose::place, back.breed, back.number));
  kernels_.launch_light("return_to_picture", launch.count, population.bodies, state_.planes.walls,
                        state_.planes.grid(), launch, back.chance, covered.list, covered.count, slices.first,
                        slices.count);
  population.is_in_bins = false;
}

const PictureReturns::Patches& PictureReturns::patches_of(int number, const PlacedPicture& placed) {
  Patches& covered = patches_[number];
  if (covered.placed == placed) return covered;
  std::vector<std::uint32_t> words;
  coverage_of({&placed, 1}, state_.planes.size()).for_each_cell([&](unsigned x, unsigned y, unsigned value) {
    words.insert(words.end(), {(x << 16) | y, value});
  });
  covered = {placed, words.empty() ? Buffer() : kernels_.device().buffer_of(words),
             static_cast<std::uint32_t>(words.size() / 2)};
  return covered;
}

}  // namespace myxo::agents
