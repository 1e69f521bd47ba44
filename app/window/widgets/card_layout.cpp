#include "app/window/widgets/card_layout.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace myxo {

void CardLayout::begin_frame(const Rectangle& area, double gap, double least_height) {
  area_ = area;
  gap_ = gap;
  least_height_ = least_height;
  overflow_count_ = 0;
  placed_.clear();
  places_at_start_ = places_ != nullptr ? *places_ : CardPlaces();
  last_sizes_ = std::exchange(sizes_, {});
}

void CardLayout::note_size(const std::string& name, glm::dvec2 size) {
  sizes_[name] = glm::round(size);
}

glm::dvec2 CardLayout::size_from_user(const std::string& name) const {
  return was_placed_by_user(name) ? places_at_start_.at(name).size : glm::dvec2(0);
}

void CardLayout::put(const std::string& name, glm::dvec2 corner, glm::dvec2 size) {
  (*places_)[name] = {glm::clamp((corner - area_.low) / area_.size(), 0.0, 1.0), size};
}

std::vector<Rectangle> CardLayout::free_strips(double width, double left) const {
  std::vector<double> lefts{left, area_.low.x, area_.high.x - width};
  std::vector<Rectangle> taken;
  for (const auto& [name, box] : placed_) {
    taken.push_back({box.low - gap_, box.high + gap_});
    lefts.insert(lefts.end(), {taken.back().high.x, taken.back().low.x - width});
  }
  std::ranges::sort(taken, {}, [](const Rectangle& box) { return box.low.y; });

  std::vector<Rectangle> strips;
  for (const double x : lefts) {
    if (x < area_.low.x || x + width > area_.high.x) continue;
    double top = area_.low.y;
    const auto end_strip = [&](double bottom) {
      if (bottom > top) strips.push_back({{x, top}, {x + width, bottom}});
    };
    for (const Rectangle& box : taken) {
      if (box.high.x <= x || box.low.x >= x + width) continue;
      end_strip(box.low.y);
      top = std::max(top, box.high.y);
    }
    end_strip(area_.high.y);
  }
  return strips;
}

std::optional<Rectangle> CardLayout::place(const std::string& name, glm::dvec2 anchor) {
  const auto known = last_sizes_.find(name);
  if (known == last_sizes_.end()) return std::nullopt;
  const glm::dvec2 size(std::min(known->second.x, width()), known->second.y);
  if (was_placed_by_user(name)) {
    const glm::dvec2 shown = glm::min(size, area_.size());
    const glm::dvec2 low = glm::min(glm::round(area_.low + (places_at_start_.at(name).corner * area_.size())),
                                    area_.high - shown);
    return placed_.emplace_back(name, Rectangle{low, low + shown}).second;
  }
  const glm::dvec2 wanted = glm::floor(area_.low + (anchor * (area_.size() - size)));

  // Showing all of the card counts for more than showing it near its anchor.
  const auto cost = [&](const Rectangle& box) {
    return std::pair(size.y - box.size().y, glm::distance(box.low, wanted));
  };
  std::optional<Rectangle> best;
  for (const Rectangle& strip : free_strips(size.x, wanted.x)) {
    const double height = std::min(size.y, strip.size().y);
    if (size.x <= 0 || height < std::min(size.y, least_height_)) continue;
    const double top = std::clamp(wanted.y, strip.low.y, strip.high.y - height);
    const Rectangle box{{strip.low.x, top}, {strip.high.x, top + height}};
    if (!best || cost(box) < cost(*best)) best = box;
  }
  if (!best || best->size().y < size.y) ++overflow_count_;
  if (best) placed_.emplace_back(name, *best);
  return best;
}

double CardLayout::tallest_room(double width) const {
  double tallest = 0;
  for (const Rectangle& strip : free_strips(std::min(width, area_.size().x), area_.low.x))
    tallest = std::max(tallest, strip.size().y);
  return tallest;
}

double CardLayout::room_at_top() const {
  double left = area_.low.x;
  double right = area_.high.x;
  for (const auto& [name, box] : placed_) {
    if (box.low.y > area_.low.y) continue;
    if (box.low.x - left < right - box.high.x) {
      left = std::max(left, box.high.x + gap_);
    } else {
      right = std::min(right, box.low.x - gap_);
    }
  }
  return right - left;
}

}  // namespace myxo
