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

void FileDialog::open() {
  if (is_open()) return;
  parameter_.clear();
  start("Open a scene, a pattern or a P system",
        "Scenes, patterns and P systems | *.toml *.rle *.cells *.lif *.life *.mc *.gz *.pli *.bin *.cnf",
        "drop the file on the window");
}

void FileDialog::open_for_picture(const std::string& parameter) {
  if (is_open()) return;
  parameter_ = parameter;
  start("Choose a picture", "Pictures | *.png *.jpg *.jpeg *.bmp *.gif *.PNG *.JPG *.JPEG *.BMP *.GIF",
        "type the file's name");
}

void FileDialog::open_to_save(const std::string& suggested_name) {
  if (is_open()) return;
  start("Save the model as", "Models | *.toml", "make a copy with `myxo new NAME --from SCENE`",
        suggested_name);
}

void FileDialog::start(const char* title, const char* filter, const char* otherwise,
                       const std::string& name_to_save) {
  std::vector<std::string> command{"zenity", "--file-selection", fmt::format("--title={}", title),
                                   fmt::format("--file-filter={}", filter), "--file-filter=All files | *"};
  if (!name_to_save.empty()) command.emplace_back("--save");
  if (const Path start = folder_ / name_to_save; !start.empty())
    command.push_back("--filename=" + start.string());
  zenity_ = std::make_unique<Process>(std::move(command),
                                      fmt::format("Install the zenity package, or {}.", otherwise));
}

std::optional<Path> FileDialog::take_answer() {
  if (!has_answer()) return std::nullopt;
  const std::unique_ptr<Process> zenity = std::move(zenity_);
  if (zenity->wait() == status_when_cancelled) return std::nullopt;
  if (zenity->wait() != 0) throw Error::failure(zenity->failure());
  std::string name = zenity->output();
  if (name.ends_with('\n')) name.pop_back();
  if (name.empty()) return std::nullopt;
  folder_ = Path(name).parent_path();
  return name;
}

}  // namespace myxo
