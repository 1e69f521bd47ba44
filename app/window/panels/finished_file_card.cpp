#include "app/window/panels/finished_file_card.hpp"

#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

// xdg-open fails within this many seconds if it is going to, and may otherwise last as long as the player.
constexpr double seconds_to_open = 3;

}  // namespace

// Ending xdg-open leaves the player that it started running.
FinishedFileCard::~FinishedFileCard() {
  if (opener_) opener_->kill();
}

void FinishedFileCard::draw() {
  check_opener();
  if (file_.empty() || dismissals_ != messages_.dismissals()) return;
  const widgets::Card card(cards_, "finished", {1, 0}, true);
  const float width = widgets::fitting_width(cards_, scaled(360));
  const float left = ImGui::GetCursorPosX();
  const float side = ImGui::GetFrameHeight();
  ImGui::AlignTextToFramePadding();
  widgets::text(icon::done, palette::accent);
  ImGui::SameLine(0, scaled(10));
  widgets::paragraph("Saved " + file_.filename().string(), palette::text, Font::regular, width - (2 * side));
  ImGui::SameLine();
  ImGui::SetCursorPosX(left + width - side);
  const bool closes = widgets::button(icon::close, 0, widgets::ButtonStyle::quiet);
  widgets::paragraph("in " + file_.parent_path().string(), palette::faint, Font::small, width);

  const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (widgets::button(widgets::labelled(icon::play, "Open"), half)) open(file_);
  ImGui::SameLine();
  if (widgets::button(widgets::labelled(icon::folder, "Show in folder"), half)) open(file_.parent_path());
  if (closes) file_.clear();
}

// The path is absolute, so it cannot be taken for an option or an address.
void FinishedFileCard::open(const Path& path) {
  if (opener_) opener_->kill();
  opened_at_ = now();
  messages_.attempt([&] {
    opener_ = std::make_unique<Process>(std::vector<std::string>{"xdg-open", path},
                                        "Install the xdg-utils package.", Process::Group::own);
  });
}

void FinishedFileCard::check_opener() {
  if (!opener_ || now() > opened_at_ + seconds_to_open) return;
  wake_timer_.wake_at(now() + 0.2);
  if (!opener_->has_ended()) return;
  if (opener_->wait() != 0) messages_.warn(opener_->failure());
  opener_.reset();
}

}  // namespace myxo
