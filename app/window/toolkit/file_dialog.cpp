#include "app/window/toolkit/file_dialog.hpp"

#include <utility>

#include "base/error.hpp"

namespace myxo {
namespace {

constexpr int status_when_cancelled = 1;

}  // namespace

FileDialog::~FileDialog() {
  if (is_open()) zenity_->stop();
}

void FileDialog::ask(const Question& question, std::function<void(const Path&)> on_answer) {
  if (is_open()) return;
  std::vector<std::string> command{"zenity", "--file-selection", "--file-filter=" + question.filter,
                                   "--file-filter=All files | *"};
  const std::string& name = question.name_to_save;
  if (name.empty()) {
    command.push_back("--title=" + question.title);
    // Given a folder, zenity 4.0.0 and 4.0.1 open the one above it. Every version opens the folder of a file.
    if (!last_file_.empty()) command.push_back("--filename=" + last_file_.string());
  } else {
    // Those two versions also leave the name blank unless the file exists, so the title offers it as well.
    command.push_back(fmt::format("--title={} (suggested name: {})", question.title, name));
    command.emplace_back("--save");
    // zenity 3 takes the folder only from an absolute path, and zenity 4 takes "a:b.toml" for a URI.
    command.push_back("--filename=" + std::filesystem::absolute(last_file_.parent_path() / name).string());
  }
  zenity_ = std::make_unique<Process>(std::move(command),
                                      fmt::format("Install the zenity package, or {}.", question.advice));
  on_answer_ = std::move(on_answer);
}

void FileDialog::take_answer() {
  if (!has_answer()) return;
  const std::unique_ptr<Process> zenity = std::move(zenity_);
  if (zenity->wait() == status_when_cancelled) return;
  if (zenity->wait() != 0) throw Error::failure(zenity->failure());
  std::string name = zenity->output();
  if (name.ends_with('\n')) name.pop_back();
  if (name.empty()) return;
  last_file_ = name;
  std::exchange(on_answer_, nullptr)(last_file_);
}

}  // namespace myxo
