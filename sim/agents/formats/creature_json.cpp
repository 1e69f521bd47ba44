#include "sim/agents/formats/creature_json.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"

namespace myxo::agents {
namespace {

using nlohmann::json;

constexpr std::size_t longest_label = 120;

// A label becomes part of one line of a message.
std::string label_in(const json& entry, const char* key) {
  const auto found = entry.find(key);
  if (found == entry.end() || !found->is_string()) return {};
  std::string text(trim(first_bytes(found->get_ref<const std::string&>(), longest_label)));
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return text;
}

double number_in_params(const json& params, const char* key) {
  const auto found = params.find(key);
  if (found == params.end()) throw Error::input({}, fmt::format("its params have no {}", key));
  if (!found->is_number()) throw Error::input({}, fmt::format("its {} is not a number", key));
  return found->get<double>();
}

int shape_in_params(const json& params, const char* key, int count) {
  const double number = params.contains(key) ? number_in_params(params, key) : 1;
  if (number < 1 || number > count || number != std::floor(number))
    throw Error::input({},
                       fmt::format("its {} must be a whole number from 1 to {}, not {}", key, count, number));
  return static_cast<int>(number);
}

std::vector<double> peaks_in_params(const json& params) {
  const auto found = params.find("b");
  if (found == params.end()) throw Error::input({}, "its params have no b");
  // A file that was written by hand may have a number or a list of numbers in place of the text.
  std::vector<std::string> items;
  for (const json& item : *found)
    items.push_back(item.is_string() ? item.get<std::string>() : item.is_number() ? item.dump() : "");
  const std::string list = join(items, ",");
  std::vector<double> peaks;
  for (const std::string_view item : split(list, ',')) {
    const std::size_t slash = item.find('/');
    const double above = parse_number<double>(item.substr(0, slash)).value_or(NAN);
    const double below =
        slash == std::string_view::npos ? 1 : parse_number<double>(item.substr(slash + 1)).value_or(NAN);
    if (!std::isfinite(peaks.emplace_back(above / below)))
      throw Error::input({}, R"(its b must be a list of fractions, such as "1,5/12")");
  }
  if (std::ranges::all_of(peaks, [](double peak) { return peak == 0; }))
    throw Error::input({}, "its b gives no ring any weight");
  return peaks;
}

void read_rule_and_cells(const json& entry, Creature& creature) {
  if (!entry.is_object()) throw Error::input({}, "it is not an object in curly brackets");
  for (const char* key : {"params", "cells"}) {
    if (!entry.contains(key)) throw Error::input({}, fmt::format("it has no {}", key));
  }
  const json& params = entry["params"];
  const json& cells = entry["cells"];
  if (params.is_array() || (cells.is_array() && !cells.empty() && cells.front().is_string()))
    throw Error::input(
        {}, "it has a list of kernels or channels, and only creatures with one of each can be opened");
  if (!cells.is_string()) throw Error::input({}, "its cells are not a text in Lenia's run-length code");
  creature.cells = cells.get<std::string>();
  const Size size = CreatureCells::size_in(creature.cells);
  creature.rule = {.radius = number_in_params(params, "R"),
                   .slowness = number_in_params(params, "T"),
                   .centre = number_in_params(params, "m"),
                   .width = number_in_params(params, "s"),
                   .peaks = peaks_in_params(params),
                   .ring_shape = shape_in_params(params, "kn", 4),
                   .growth_shape = shape_in_params(params, "gn", 3)};
  const CreatureRule& rule = creature.rule;
  if (rule.radius < 1 || rule.radius > CreatureCells::longest_side)
    throw Error::input(
        {}, fmt::format("its R must be from 1 to {}, not {}", CreatureCells::longest_side, rule.radius));
  creature.about = fmt::format("{} cells, radius {}, centre {}, width {}", size.text(), rule.radius,
                               rule.centre, rule.width);
}

json parse_entries(const std::string& text, const Place& place) {
  // Lenia's program writes a comma after each creature that it copies or finds.
  const std::string_view bare = trim(text);
  const std::size_t end = bare.ends_with(',') ? text.rfind(',') : text.size();
  const std::string list = bare.starts_with('[') ? text : "[" + text.substr(0, end) + "]";
  try {
    return json::parse(list);
  } catch (const json::parse_error& error) {
    const std::string_view before =
        std::string_view(list).substr(0, std::max<std::size_t>(error.byte, 1) - 1);
    const bool ends_early = error.byte >= list.size();
    const std::string_view next = std::string_view(list).substr(std::min(before.size(), list.size()));
    throw Error::input(
        {place.file, static_cast<int>(std::ranges::count(before, '\n')) + 1},
        ends_early ? "the JSON ends too soon"
                   : fmt::format("this is not JSON, as Lenia's creatures must be. It goes wrong near: {}",
                                 first_bytes(next.substr(0, next.find('\n')), 30)),
        ends_early ? ""
                   : "JSON needs commas between its parts, and straight double quotes round each text, on "
                     "one line.");
  } catch (const json::out_of_range&) {
    throw Error::input(place, "a number in it is too large");
  }
}

// "family: O Orbidae" becomes "O Orbidae".
std::string without_rank(const std::string& heading) {
  return std::string(trim(std::string_view(heading).substr(heading.find(':') + 1)));
}

std::string fraction_text(double peak) {
  for (int below = 1; below <= 100; ++below) {
    if (const double above = std::round(peak * below); above / below == peak)
      return below == 1 ? fmt::format("{}", above) : fmt::format("{}/{}", above, below);
  }
  return fmt::format("{}", peak);
}

}  // namespace

bool looks_like_creatures(std::string_view text) {
  const std::size_t first = text.find_first_not_of("[ \t\r\n\xEF\xBB\xBF");
  return first != std::string_view::npos && text[first] == '{';
}

std::vector<Creature> parse_creatures(std::string text, const Place& place) {
  if (text.size() > largest_catalogue)
    throw Error::input(place, fmt::format("a catalogue may have {}", format_bytes(largest_catalogue)));
  std::vector<Creature> creatures;
  std::map<char, std::string> headings;  // By their depth.
  std::map<std::string, int> uses;
  for (const json& entry : parse_entries(decode_text(std::move(text), place), place)) {
    const std::string code = label_in(entry, "code");
    if (code.starts_with('>') && !entry.contains("cells")) {
      headings.erase(headings.lower_bound(code.back()), headings.end());
      headings[code.back()] = without_rank(label_in(entry, "name"));
      continue;
    }
    if (creatures.size() == most_creatures)
      throw Error::input(place, fmt::format("a catalogue may have {} creatures", grouped(most_creatures)));
    Creature& creature = creatures.emplace_back();
    creature.code = code;
    creature.name = label_in(entry, "name");
    creature.chinese_name = label_in(entry, "cname");
    const std::string stem = !code.empty()            ? code
                             : !creature.name.empty() ? creature.name
                                                      : fmt::format("number {}", creatures.size());
    do {
      const int use = ++uses[stem];
      creature.id = use == 1 ? stem : fmt::format("{}:{}", stem, use);
    } while (creature.id != stem && uses[creature.id]++ > 0);
    for (const auto& [depth, heading] : headings)
      creature.group += (creature.group.empty() ? "" : " / ") + heading;
    try {
      read_rule_and_cells(entry, creature);
    } catch (const Error& error) {
      creature.problem = error.what();
    }
  }
  if (creatures.empty()) throw Error::input(place, "there are no creatures in it");
  return creatures;
}

std::string to_json(const Creature& creature) {
  const CreatureRule& rule = creature.rule;
  std::vector<std::string> peaks(rule.peaks.size());
  std::ranges::transform(rule.peaks, peaks.begin(), fraction_text);
  const auto quoted = [](const std::string& text) { return json(text).dump(); };
  return fmt::format(
      R"({{"code":{},"name":{},"cname":{},"params":{{"R":{},"T":{},"b":"{}","m":{},"s":{},"kn":{},"gn":{}}},"cells":{}}})",
      quoted(creature.code), quoted(creature.name), quoted(creature.chinese_name), rule.radius, rule.slowness,
      join(peaks, ","), rule.centre, rule.width, rule.ring_shape, rule.growth_shape, quoted(creature.cells));
}

}  // namespace myxo::agents
