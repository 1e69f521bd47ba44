#pragma once

#include <functional>

#include "base/files.hpp"
#include "base/process.hpp"

namespace myxo {

// Asks for a file. The dialog is zenity's, in a process of its own, so the window runs on meanwhile.
class FileDialog {
 public:
  FileDialog() = default;
  FileDialog(const FileDialog&) = delete;
  FileDialog& operator=(const FileDialog&) = delete;
  ~FileDialog();

  struct Question {
    std::string title;
    std::string filter;        // In zenity's form: "Models | *.toml".
    std::string advice;        // Advice for a machine that has no zenity.
    std::string name_to_save;  // Empty for a file to open.
  };

  // Does nothing if a dialog is already open.
  void ask(const Question& question, std::function<void(const Path&)> on_answer);
  bool is_open() const { return zenity_ != nullptr; }
  bool has_answer() { return is_open() && zenity_->has_ended(); }
  // Calls `on_answer`, if a file has just been chosen.
  void take_answer();

 private:
  std::unique_ptr<Process> zenity_;
  std::function<void(const Path&)> on_answer_;
  Path last_file_;  // The next dialog opens in this file's folder.
};

}  // namespace myxo
