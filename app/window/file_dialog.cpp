#include "app/window/file_dialog.hpp"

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
  std::vector<std::string> command{"zenity", "--file-selection", "--title=" + question.title,
                                   "--file-filter=" + question.filter, "--file-filter=All files | *"};
  if (!question.name_to_save.empty()) command.emplace_back("--save");
  if (const Path start = folder_ / question.name_to_save; !start.empty())
    command.push_back("--filename=" + start.string());
  zenity_ = std::make_unique<Process>(std::move(command),
                                      fmt::format("Install the zenity package, or {}.", question.otherwise));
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
  folder_ = Path(name).parent_path();
  std::exchange(on_answer_, nullptr)(name);
}

}  // namespace myxo
