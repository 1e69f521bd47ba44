#include "studio/script/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace myxo {
namespace {

// std::pow differs between hosts, but square roots do not. Each binary digit of the exponent takes one more
// root.
double power(double base, double share) {
  double result = 1;
  for (int bit = 0; bit < 40 && share > 0; ++bit) {
    base = std::sqrt(base);
    share *= 2;
    if (share < 1) continue;
    result *= base;
    share -= 1;
  }
  return result;
}

double between(double from, double to, double share, bool logarithmic = false) {
  const bool by_ratio = logarithmic && from > 0 && to > 0;
  const double value = by_ratio ? from * power(to / from, share) : from + ((to - from) * share);
  return std::clamp(value, std::min(from, to), std::max(from, to));
}

Colour between(const Colour& from, const Colour& to, double share, bool is_perceptual) {
  const auto part = [&](float Colour::* which) {
    return static_cast<float>(between(from.*which, to.*which, share));
  };
  const Colour mixed =
      is_perceptual
          ? colour_from_linear(blend_perceptually(from.linear(), to.linear(), static_cast<float>(share)))
          : Colour{part(&Colour::red), part(&Colour::green), part(&Colour::blue)};
  // The colour is rounded as its text would be, so that a keyframe made from it survives saving.
  return Colour::parse(mixed.text()).value();
}

Numbers between(Numbers from, const Numbers& to, double share) {
  // A quaternion and its negative are one rotation, and the nearer of the two is the short way round.
  const bool turns = from.shape == Numbers::Shape::quat;
  const bool flips =
      turns && std::inner_product(from.parts.begin(), from.parts.end(), to.parts.begin(), 0.0) < 0;
  for (std::size_t i = 0; i < from.parts.size(); ++i)
    from.parts[i] = between(from.parts[i], flips ? -to.parts[i] : to.parts[i], share);
  return turns ? from.normalised().value() : from;
}

bool has_values_between(const Value& value) {
  return std::holds_alternative<double>(value) || std::holds_alternative<std::int64_t>(value) ||
         std::holds_alternative<Colour>(value) || std::holds_alternative<Numbers>(value);
}

// During a zoom, a pan with its own easing would swing wide of its goal. The pan therefore keeps pace with
// the width of the frame, so that one point of the world stays still on the screen.
double share_of_pan(const Track& zoom, const Keyframe& from, const Keyframe& to, double share) {
  const std::size_t next = zoom.next_after(from.seconds);
  if (next == 0 || next == zoom.keys.size()) return share;
  const Keyframe& wide = zoom.keys[next - 1];
  const Keyframe& close = zoom.keys[next];
  if (wide.seconds != from.seconds || close.seconds != to.seconds || close.easing != to.easing) return share;
  const double shrink = std::get<double>(wide.value) / std::get<double>(close.value);
  return std::abs(shrink - 1) < 1e-3 ? share : (power(shrink, share) - 1) / (shrink - 1);
}

}  // namespace

double eased(Easing easing, double share) {
  switch (easing) {
    case Easing::smooth:
      return share * share * (3 - (2 * share));
    case Easing::ease_in:
      return share * share;
    case Easing::ease_out:
      return share * (2 - share);
    case Easing::jump:
      return share < 1 ? 0 : 1;
    default:
      return share;
  }
}

Value blend(const Parameter& parameter, const Value& from, const Value& to, double share) {
  if (share >= 1) return to;
  if (share <= 0 || from == to || !has_values_between(from)) return from;
  if (const auto* number = std::get_if<double>(&from))
    return between(*number, std::get<double>(to), share, parameter.logarithmic);
  if (const auto* whole = std::get_if<std::int64_t>(&from)) {
    return static_cast<std::int64_t>(
        std::round(between(static_cast<double>(*whole), static_cast<double>(std::get<std::int64_t>(to)),
                           share, parameter.logarithmic)));
  }
  if (const auto* colour = std::get_if<Colour>(&from))
    return between(*colour, std::get<Colour>(to), share, parameter.effect == Effect::view);
  return between(std::get<Numbers>(from), std::get<Numbers>(to), share);
}

std::size_t Track::next_after(double seconds) const {
  return std::ranges::upper_bound(keys, seconds, {}, &Keyframe::seconds) - keys.begin();
}

bool Timeline::has_followers() const {
  return std::ranges::any_of(tracks, [](const Track& track) { return track.follows.has_value(); });
}

const Track* Timeline::find(std::string_view name) const {
  const auto found = std::ranges::find(tracks, name, &Track::name);
  return found == tracks.end() ? nullptr : &*found;
}

double Timeline::last_key() const {
  double last = 0;
  for (const Track& track : tracks) last = std::max(last, track.follows ? 0 : end_of(track));
  for (const Title& title : titles) last = std::max(last, title.end);
  return last;
}

Value Timeline::value_at(const Parameter& parameter, double seconds) const {
  const Track& track = *find(parameter.name);
  if (track.follows) {
    const double level = music ? music->level(*track.follows, seconds) : 0;
    // A value that cannot be interpolated switches halfway.
    return blend(parameter, track.keys.front().value, track.keys.back().value,
                 has_values_between(parameter.value) ? level : std::round(level));
  }
  const std::size_t next = track.next_after(seconds);
  if (next == 0) return track.keys.front().value;
  if (next == track.keys.size()) return track.keys.back().value;
  const Keyframe& from = track.keys[next - 1];
  const Keyframe& to = track.keys[next];
  double share = eased(to.easing, (seconds - from.seconds) / (to.seconds - from.seconds));
  if (const Track* zoom = find("view.zoom");
      zoom != nullptr && zoom != &track && !zoom->follows &&
      (track.name == "view.x" || track.name == "view.y" || track.name == "view.z"))
    share = share_of_pan(*zoom, from, to, share);
  return blend(parameter, from.value, to.value, share);
}

double Timeline::still_until(const Track& track, double seconds) const {
  if (track.follows) return seconds <= end_of(track) ? seconds : HUGE_VAL;
  const std::size_t next = track.next_after(seconds);
  if (next == track.keys.size()) return HUGE_VAL;
  const Keyframe& to = track.keys[next];
  const bool moves = next > 0 && to.easing != Easing::jump && has_values_between(to.value) &&
                     track.keys[next - 1].value != to.value;
  return moves ? seconds : to.seconds;
}

double Timeline::end_of(const Track& track) const {
  if (!track.follows) return track.keys.back().seconds;
  // The margin covers the rounding of the last point's time.
  return music ? music->end() + (1.0 / MusicCurves::points_a_second) : 0;
}

float Timeline::opacity_of(const Title& title, double seconds) const {
  // A title that lasts the whole film does not fade, so that it stays steady when the film loops.
  if (title.start == 0 && length > 0 && title.end >= length) return seconds <= title.end ? 1 : 0;
  const double from_edge = std::min(seconds - title.start, title.end - seconds);
  return static_cast<float>(eased(Easing::smooth, std::clamp(from_edge / title.fade(), 0.0, 1.0)));
}

std::vector<ShownTitle> Timeline::titles_at(double seconds) const {
  std::vector<ShownTitle> shown;
  for (const Title& title : titles) {
    if (const float opacity = opacity_of(title, seconds); opacity > 0) shown.push_back({title, opacity});
  }
  return shown;
}

void Timeline::set_music(const Path& file, std::shared_ptr<const MusicCurves> curves) {
  if (music && music->curves->resembles(*curves)) {
    music->file = file;
  } else {
    music = Music{file, std::move(curves)};
  }
}

void Timeline::follow(const std::string& name, Signal signal, const Value& quiet, const Value& loud) {
  auto track = std::ranges::find(tracks, name, &Track::name);
  if (track == tracks.end()) track = tracks.emplace(track);
  *track = {name, {{0, quiet, Easing::linear}, {1, loud, Easing::linear}}, signal};
}

void Timeline::put(const std::string& name, const Keyframe& key) {
  auto track = std::ranges::find(tracks, name, &Track::name);
  if (track == tracks.end()) track = tracks.insert(track, {name});
  std::vector<Keyframe>& keys = track->keys;
  const auto place = std::ranges::lower_bound(keys, key.seconds, {}, &Keyframe::seconds);
  if (place != keys.end() && place->seconds == key.seconds) {
    *place = key;
  } else {
    keys.insert(place, key);
  }
}

void Timeline::remove(std::string_view name, double seconds) {
  for (Track& track : tracks) {
    if (track.name == name && !track.follows)
      std::erase_if(track.keys, [&](const Keyframe& key) { return key.seconds == seconds; });
  }
  std::erase_if(tracks, [](const Track& track) { return track.keys.empty(); });
}

}  // namespace myxo
