#pragma once

namespace myxo {

// The kinds of thing that the user has made by hand in a run.
struct Handwork {
  bool strokes = false;
  bool keys = false;
  bool settings = false;
  bool rules = false;  // Edits that were saved to a temporary copy, and so are in no file of the user's.

  bool any() const { return strokes || keys || settings || rules; }
};

}  // namespace myxo
