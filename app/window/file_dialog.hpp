#pragma once

#include "base/files.hpp"
#include "base/process.hpp"

namespace myxo {

// Asks for a file to open. The dialog is zenity's, in a process of its own, so the window runs on meanwhile.
class FileDialog {
 public:
  FileDialog() = default;
  FileDialog(const FileDialog&) = delete;
  FileDialog& operator=(const FileDialog&) = delete;
  ~FileDialog();

  // Does nothing if it is already open.
  void open();
  bool is_open() const { return zenity_ != nullptr; }
  bool has_answer() { return is_open() && zenity_->has_ended(); }
  // The file, once one has been chosen.
  std::optional<Path> take_answer();

 private:
  std::unique_ptr<Process> zenity_;
  Path folder_;  // Of the last file chosen.
};

}  // namespace myxo
