#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>

#include "base/error.hpp"

namespace myxo {

// Copy and paste, for a world whose contents can be written as text. What is pasted becomes a stamp.
class Clipboard {
 public:
  Clipboard() = default;
  Clipboard(const Clipboard&) = delete;
  Clipboard& operator=(const Clipboard&) = delete;
  virtual ~Clipboard() = default;

  virtual std::string copy() = 0;
  // Makes the stamp. Returns what the user should know about it, such as that it is meant for another rule.
  virtual std::string paste(std::string text, const Place& place) = 0;
  virtual bool has_stamp() const = 0;

  // A quarter turn clockwise, and a mirror image from left to right.
  virtual void turn() = 0;
  virtual void flip() = 0;
  // While it is aimed, frames show where it would land. The place is its middle, in cells.
  virtual void aim(std::optional<glm::dvec2> place) = 0;
  // The stamp as it now lies. It is put into the world as text, so that a take can put it there again.
  virtual std::string stamp_text() const = 0;
  virtual void stamp(const std::string& text, glm::dvec2 place) = 0;
};

}  // namespace myxo
