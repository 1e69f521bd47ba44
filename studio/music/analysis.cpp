#include "studio/music/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace myxo {
namespace {

using Curve = std::vector<double>;

constexpr std::size_t samples_a_point = Sound::samples_a_second / MusicCurves::points_a_second;
// A level rises at once, and falls by at most this factor from one point to the next, as a meter's does.
constexpr double release = 0.88;
// A band that is quieter than this share of the whole is not scaled up to full height.
constexpr double quietest_band = 0.04;

// A second-order Butterworth filter, from Bristow-Johnson's Audio EQ Cookbook.
class Biquad {
 public:
  enum class Pass : std::uint8_t { low, high };

  Biquad(Pass pass, double hertz) {
    const double angle = 2 * std::numbers::pi * hertz / Sound::samples_a_second;
    const double alpha = std::sin(angle) / std::numbers::sqrt2;
    b1_ = ((pass == Pass::low ? 1 : -1) - std::cos(angle)) / (1 + alpha);
    b0_ = std::abs(b1_) / 2;
    a1_ = -2 * std::cos(angle) / (1 + alpha);
    a2_ = (1 - alpha) / (1 + alpha);
  }

  double operator()(double input) {
    // The offset keeps silence from decaying into denormal numbers, which are slow.
    const double output = (b0_ * input) + first_ + 1e-20;
    first_ = (b1_ * input) - (a1_ * output) + second_;
    second_ = (b0_ * input) - (a2_ * output);
    return output;
  }

 private:
  double b0_ = 0;
  double b1_ = 0;
  double a1_ = 0;
  double a2_ = 0;
  double first_ = 0;
  double second_ = 0;
};

// Returns the root mean square, for each point, of what lies between two frequencies.
Curve envelope(std::span<const SoundSample> samples, double lowest, double highest) {
  Curve curve((samples.size() + samples_a_point - 1) / samples_a_point);
  for (const std::size_t channel : {0, 1}) {
    Biquad above(Biquad::Pass::high, lowest);
    Biquad below(Biquad::Pass::low, highest);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const double value = below(above(samples[i][channel]));
      curve[i / samples_a_point] += value * value;
    }
  }
  double level = 0;
  for (double& point : curve)
    point = level = std::max(std::sqrt(point / (2 * samples_a_point)), level * release);
  return curve;
}

double percentile(Curve curve, double share) {
  const auto place =
      curve.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(curve.size() - 1));
  std::ranges::nth_element(curve, place);
  return *place;
}

// A few peaks may go over the top, so that one bang does not flatten the rest.
double top_of(const Curve& curve) {
  return std::max(percentile(curve, 0.98), std::ranges::max(curve) / 4);
}

// Most music is never quiet, so its quietest passages count as 0.
Curve stretched(Curve curve, double least_top) {
  const double top = std::max(top_of(curve), least_top);
  const double bottom = std::min(percentile(curve, 0.05), top / 2);
  for (double& point : curve) point = std::max((point - bottom) / (top - bottom), 0.0);
  return curve;
}

double highest_near(const Curve& curve, std::size_t index, double seconds) {
  const auto reach = static_cast<std::size_t>(seconds * MusicCurves::points_a_second);
  const std::size_t first = index - std::min(index, reach);
  return std::ranges::max(std::span(curve).subspan(first, std::min(index + reach + 1, curve.size()) - first));
}

// A beat is a sudden rise of the bands that stands out among its neighbours. It is 1, and then dies away.
Curve beats_in(const Curve& bass, const Curve& middle, const Curve& treble) {
  Curve onsets(bass.size());
  for (std::size_t i = 0; i < onsets.size(); ++i) {
    const auto rise = [&](const Curve& band) {
      const double before = std::max(i >= 2 ? band[i - 2] : 0, i >= 3 ? band[i - 3] : 0);
      return std::max(band[i] - before, 0.0);
    };
    onsets[i] = rise(bass) + (0.5 * rise(middle)) + (0.25 * rise(treble));
  }
  constexpr double least_onset = 0.15;
  Curve beats(onsets.size());
  for (std::size_t i = 0; i < onsets.size(); ++i) {
    const bool is_beat = onsets[i] >= least_onset && onsets[i] >= highest_near(onsets, i, 0.15) &&
                         onsets[i] >= 0.35 * highest_near(onsets, i, 1);
    beats[i] = is_beat ? 1 : i > 0 ? beats[i - 1] * release : 0;
  }
  return beats;
}

std::vector<std::uint8_t> as_levels(const Curve& curve) {
  std::vector<std::uint8_t> levels(curve.size());
  std::ranges::transform(curve, levels.begin(), [](double point) {
    return static_cast<std::uint8_t>(std::lround(255 * std::min(point, 1.0)));
  });
  return levels;
}

}  // namespace

MusicCurves analyse(std::span<const SoundSample> samples) {
  const Curve whole = envelope(samples, 20, 20'000);
  const double least_top = std::max(quietest_band * top_of(whole), 1.0);
  const Curve bass = stretched(envelope(samples, 20, 150), least_top);
  const Curve middle = stretched(envelope(samples, 300, 2'500), least_top);
  const Curve treble = stretched(envelope(samples, 5'000, 20'000), least_top);
  return {{as_levels(stretched(whole, least_top)), as_levels(bass), as_levels(middle), as_levels(treble),
           as_levels(beats_in(bass, middle, treble))}};
}

}  // namespace myxo
