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
  // Makes a stamp from the text. Returns a notice for the user, such as that the pattern is meant for another
  // rule, or an empty string.
  virtual std::string paste(std::string text, const Place& place) = 0;
  virtual bool has_stamp() const = 0;

  // `turn` rotates the stamp a quarter turn clockwise, and `flip` mirrors it from left to right.
  virtual void turn() = 0;
  virtual void flip() = 0;
  // Shows a preview of the stamp with its middle at `place`, in cells. With no place, it hides the preview.
  virtual void aim(std::optional<glm::dvec2> place) = 0;
  // Returns the stamp in its current orientation. `stamp` takes this text, so that a take can replay the
  // stamping.
  virtual std::string stamp_text() const = 0;
  virtual void stamp(const std::string& text, glm::dvec2 place) = 0;
};

}  // namespace myxo
