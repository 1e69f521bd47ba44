#pragma once

namespace myxo {

// Which kinds of change the user has made to a run since it was opened or saved.
struct UnsavedChanges {
  bool strokes = false;
  bool keys = false;
  bool settings = false;
  bool rules = false;  // Edits that were saved only to a temporary copy.

  bool any() const { return strokes || keys || settings || rules; }
};

}  // namespace myxo
