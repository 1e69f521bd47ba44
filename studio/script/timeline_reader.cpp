#include "studio/script/timeline_reader.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "studio/music/sound.hpp"
#include "studio/script/script_line.hpp"

namespace myxo {
namespace {

std::size_t index_among(std::span<const char* const> names, const std::string& word, std::string_view what,
                        const ScriptLine& line) {
  const auto name = std::ranges::find(names, lower_case(word));
  if (name != names.end()) return name - names.begin();
  throw line.error(fmt::format("there is no {} '{}'", what, first_bytes(word, 40)),
                   suggest(lower_case(word), {names.begin(), names.end()}));
}

void read_keys(const ScriptLine& line, Parameters& table, Timeline& timeline) {
  Keyframe key{line.number(line.words[0], "the time in seconds", 0, Timeline::longest)};
  std::size_t count = line.words.size();
  if (const std::string last = lower_case(line.words.back());
      count > 2 && last.find('=') == std::string::npos) {
    key.easing = static_cast<Easing>(index_among(easing_names, last, "easing", line));
    --count;
  }
  if (count < 2) throw line.error("expected SECONDS NAME=VALUE [EASING]");
  for (std::size_t i = 1; i < count; ++i) {
    const Parameter& parameter = assign(table, line.words[i], line);
    const Track* track = timeline.find(parameter.name);
    if (track != nullptr && std::ranges::binary_search(track->keys, key.seconds, {}, &Keyframe::seconds))
      throw line.error(fmt::format("{} already has a key at {} seconds", parameter.name, key.seconds));
    key.value = parameter.value;
    timeline.put(parameter.name, key);
  }
}

void read_follower(const ScriptLine& line, Parameters& table, Timeline& timeline) {
  if (line.words.size() != 4)
    throw line.error("expected NAME SIGNAL QUIET LOUD, such as: view.glow bass 0.2 0.9");
  const auto signal = static_cast<Signal>(index_among(signal_names, line.words[1], "signal", line));
  const Value quiet = assign(table, line.words[0] + "=" + line.words[2], line).value;
  const Parameter& loud = assign(table, line.words[0] + "=" + line.words[3], line);
  if (timeline.find(loud.name) != nullptr)
    throw line.error(fmt::format("{} already has keys, or already follows the music", loud.name));
  timeline.follow(loud.name, signal, quiet, loud.value);
}

Title read_title(const ScriptLine& line) {
  constexpr const char* form = R"(expected START END "WORDS" [x=0.5] [y=0.8] [size=0.09] [colour=#ffffff])";
  if (line.words.size() < 3) throw line.error(form);
  Title title{line.words[2], line.number(line.words[0], "the start in seconds", 0, Timeline::longest),
              line.number(line.words[1], "the end in seconds", 0, Timeline::longest)};
  if (title.end <= title.start) throw line.error("a title must end after it starts");
  check_title_text(title.text, line.place);
  for (const std::string& word : std::span(line.words).subspan(3)) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos) throw line.error(form, "Put double quotes round the words.");
    constexpr std::array settings{"x", "y", "size", "colour"};
    const std::string_view name =
        settings.at(index_among(settings, word.substr(0, equals), "title setting", line));
    const std::string value = word.substr(equals + 1);
    if (name == "colour") {
      const std::optional<Colour> colour = Colour::parse(value);
      if (!colour)
        throw line.error(fmt::format("expected a colour such as #ffcc00, not '{}'", first_bytes(value, 40)));
      title.colour = *colour;
    } else if (name == "size") {
      title.size = line.number(value, "the size", Title::smallest, Title::largest);
    } else {
      (name == "x" ? title.x : title.y) = line.number(value, name, 0, 1);
    }
  }
  return title;
}

void read_levels(const ScriptLine& line, MusicCurves& curves) {
  constexpr const char* form = "expected SIGNAL and its levels, each as two hexadecimal digits";
  if (line.words.size() != 2 || line.words[1].size() % 2 != 0) throw line.error(form);
  std::vector<std::uint8_t>& levels =
      curves.levels.at(index_among(signal_names, line.words[0], "signal", line));
  const std::string& digits = line.words[1];
  if (levels.size() + (digits.size() / 2) >
      std::size_t{60} * Music::longest_minutes * MusicCurves::points_a_second)
    throw line.error(fmt::format("music may last {} minutes", Music::longest_minutes));
  for (std::size_t i = 0; i < digits.size(); i += 2) {
    const char* const pair = digits.data() + i;
    if (std::from_chars(pair, pair + 2, levels.emplace_back(), 16).ptr != pair + 2) throw line.error(form);
  }
}

std::shared_ptr<const MusicCurves> read_curves(const Setting& setting) {
  const auto curves = std::make_shared<MusicCurves>();
  for_each_line(setting, [&](const ScriptLine& line) { read_levels(line, *curves); });
  for (const std::vector<std::uint8_t>& levels : curves->levels) {
    if (!levels.empty() && levels.size() == curves->levels.front().size()) continue;
    throw Error::input(setting.place, "part of the music's curves is missing",
                       "Delete `curves`, and Myxo measures the music again.");
  }
  return curves;
}

// A scene that has been moved together with its music finds the file beside itself.
Path music_file(const Setting& setting) {
  const Path beside = Path(setting.place.file).parent_path() / setting.path().filename();
  return std::filesystem::absolute(is_free(setting.path()) && !is_free(beside) ? beside : setting.path());
}

std::optional<Music> read_music(SceneFile& file) {
  const Setting* named = file.take("timeline.music");
  if (named == nullptr || named->text().empty()) return std::nullopt;
  Music music{music_file(*named)};
  // The curves of a scene that this one extends belong to that scene's music.
  const Setting* curves = file.take("timeline.curves");
  const bool has_curves = curves != nullptr && curves->place.file == named->place.file;
  music.curves = has_curves ? read_curves(*curves) : decode_sound(music.file)->curves;
  if (const Setting* start = file.take("timeline.music_start")) {
    music.start = ScriptLine{.place = start->place}.number(to_text(start->value()), start->key,
                                                           -Timeline::longest, music.curves->seconds());
  }
  return music;
}

}  // namespace

Timeline read_timeline(SceneFile& file, Parameters table) {
  Timeline timeline{.length = number_or_zero(file.take("timeline.length"), Timeline::longest)};
  if (const Setting* keys = file.take("timeline.keys"))
    for_each_line(*keys, [&](const ScriptLine& line) { read_keys(line, table, timeline); });
  if (const Setting* followers = file.take("timeline.followers"))
    for_each_line(*followers, [&](const ScriptLine& line) { read_follower(line, table, timeline); });
  if (const Setting* titles = file.take("timeline.titles")) {
    for_each_line(*titles, [&](const ScriptLine& line) {
      if (timeline.titles.size() == Timeline::most_titles)
        throw line.error(fmt::format("a timeline may have {} titles", Timeline::most_titles));
      timeline.titles.push_back(read_title(line));
    });
  }
  timeline.music = read_music(file);
  return timeline;
}

}  // namespace myxo
