#include "app/window/session/picture_editor.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/text.hpp"

namespace myxo {
namespace {

// A fitted picture takes this share of the view, which leaves room for what grows out of it.
constexpr double share_of_view = 0.8;

std::vector<std::pair<std::string, std::string>> placement_texts(const Parameters& parameters, int number,
                                                                 const PlacedPicture& placed) {
  std::vector<std::pair<std::string, std::string>> texts;
  for (const auto& [setting, value] : {std::pair{"x", placed.x}, {"y", placed.y}, {"scale", placed.scale}}) {
    const Parameter& parameter = parameters.at(picture_parameter(number, setting));
    texts.emplace_back(parameter.name,
                       fmt::format("{:.4f}", std::clamp(value, parameter.low, parameter.high)));
  }
  return texts;
}

}  // namespace

bool PictureEditor::is_possible() const {
  return scene_.parameters().find(picture_parameter(1, "source")) != nullptr;
}

std::vector<int> PictureEditor::numbers() const {
  std::vector<int> used;
  for (int number = 1; number <= most_pictures && is_possible(); ++number) {
    if (scene_.parameters().get<Picture>(picture_parameter(number, "source")).pixels) used.push_back(number);
  }
  return used;
}

std::optional<int> PictureEditor::add(const std::string& source, const Region& view) {
  const std::vector<int> used = numbers();
  int number = 1;
  while (std::ranges::count(used, number) > 0) ++number;
  const std::string name = picture_parameter(number, "source");
  Picture picture;
  const bool is_read = scene_.messages().attempt([&] {
    if (!is_possible()) throw Error::input({}, "this kind of world cannot start from words or a picture");
    if (number > most_pictures) {
      throw Error::input({},
                         fmt::format("a world may start from {} different words or pictures", most_pictures),
                         "Remove one first.");
    }
    picture = std::get<Picture>(scene_.parameters().at(name).checked(source, {}));
  });
  if (!is_read) return std::nullopt;
  auto texts = placement_texts(scene_.parameters(), number, fitted(picture, view));
  texts.insert(texts.end(), {{picture_parameter(number, "use"), "figure"},
                             {picture_parameter(number, "becomes"), likeliest_part()},
                             {name, source}});
  if (const std::string back = picture_parameter(number, "return"); scene_.parameters().find(back) != nullptr)
    texts.emplace_back(back, "0");
  editor_.set_all(texts, "Add words or a picture");
  return numbers() != used ? std::optional(number) : std::nullopt;
}

bool PictureEditor::replace(int number, const std::string& source) {
  editor_.set(picture_parameter(number, "source"), source);
  return placed_picture(scene_.parameters(), number).picture.path == source;
}

void PictureEditor::fit(int number, const Region& view) {
  place(number, fitted(placed_picture(scene_.parameters(), number).picture, view));
}

void PictureEditor::place(int number, const PlacedPicture& placed) {
  editor_.set_all(placement_texts(scene_.parameters(), number, placed), "Move words or a picture");
}

void PictureEditor::toggle_part(int number, const std::string& part) {
  std::vector<std::string> parts = parts_of_picture(scene_.parameters(), number);
  if (std::erase(parts, part) == 0) {
    // Nothing can start inside a wall, so walls and the other parts exclude each other.
    std::erase_if(parts, [&](const std::string& other) { return part == "walls" || other == "walls"; });
    parts.push_back(part);
  }
  editor_.set(picture_parameter(number, "becomes"), join(parts, "+"));
}

void PictureEditor::remove(int number) {
  editor_.set_all({{picture_parameter(number, "becomes"), ""}, {picture_parameter(number, "source"), ""}},
                  "Remove words or a picture");
}

PlacedPicture PictureEditor::fitted(const Picture& picture, const Region& view) const {
  const Size size = scene_.simulation().size();
  const glm::dvec2 world(size.width, size.height);
  Region shown{glm::clamp(view.low, glm::dvec2(0), world), glm::clamp(view.high, glm::dvec2(0), world)};
  if (shown.high.x <= shown.low.x || shown.high.y <= shown.low.y) shown = {{0, 0}, world};
  const auto cells_a_pixel = [&](glm::dvec2 room) {
    return std::min(room.x / picture.size.width, room.y / picture.size.height);
  };
  const glm::dvec2 middle = (shown.low + shown.high) / 2.0 / world;
  return {picture, middle.x, middle.y,
          share_of_view * cells_a_pixel(shown.high - shown.low) / cells_a_pixel(world)};
}

// This is the first breed that has agents at the start, or else the brightest field, or else the first part.
std::string PictureEditor::likeliest_part() const {
  const Parameters& parameters = scene_.parameters();
  const auto setting = [&](const std::string& name) {
    return parameters.find(name) != nullptr ? parameters.number(name) : 0;
  };
  return std::ranges::max(scene_.simulation().brushes(), {}, [&](const std::string& part) {
    return setting(part + ".count") > 0                        ? HUGE_VALF
           : parameters.find(part + ".evaporation") != nullptr ? setting(part + ".brightness")
                                                               : 0;
  });
}

}  // namespace myxo
