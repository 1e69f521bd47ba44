#pragma once

namespace myxo {

// The kinds of thing that the user has made by hand in a run.
struct Handwork {
  bool strokes = false;
  bool keys = false;
  bool settings = false;

  bool any() const { return strokes || keys || settings; }
};

}  // namespace myxo
