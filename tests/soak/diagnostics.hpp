#pragma once

#include <glm/vec2.hpp>

#include "base/text.hpp"

namespace myxo::test::soak {

// What the window puts on the clipboard for Ctrl Shift D, which is all that the soak knows of its state.
struct Diagnostics {
  std::string text;

  // The rest of the line that begins "NAME: ".
  std::string line(std::string_view name) const {
    for (const std::string_view line : split(text, '\n')) {
      if (line.starts_with(fmt::format("{}: ", name))) return std::string(line.substr(name.size() + 2));
    }
    return {};
  }

  // Returns the numbers in that line.
  std::vector<double> numbers(std::string_view name) const {
    const std::string words = replace_all(replace_all(line(name), ",", ""), "x", " ");
    std::vector<double> found;
    for (const std::string_view word : split(words, ' ')) {
      if (const auto number = parse_number<double>(word)) found.push_back(*number);
    }
    return found;
  }

  bool uses(std::string_view part) const { return line("In use").find(part) != std::string::npos; }
  std::string scene() const { return std::string(split(line("Scene"), ',').front()); }
  glm::ivec2 size() const { return {numbers("Window").at(0), numbers("Window").at(1)}; }
  double scale() const { return numbers("Window").at(2); }
};

}  // namespace myxo::test::soak
