#pragma once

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

  // These do nothing if it is already open.
  void open();
  void open_for_picture(const std::string& parameter);
  void open_to_save(const std::string& suggested_name);
  // The parameter that the answer is for. It is empty when the answer is a scene to open.
  const std::string& parameter() const { return parameter_; }
  bool is_open() const { return zenity_ != nullptr; }
  bool has_answer() { return is_open() && zenity_->has_ended(); }
  // The file, once one has been chosen.
  std::optional<Path> take_answer();

 private:
  void start(const char* title, const char* filter, const char* otherwise,
             const std::string& name_to_save = {});

  std::unique_ptr<Process> zenity_;
  std::string parameter_;
  Path folder_;  // Of the last file chosen.
};

}  // namespace myxo
