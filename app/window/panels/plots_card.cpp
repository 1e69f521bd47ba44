#include <algorithm>
#include <cmath>

#include "app/window/panels/chart.hpp"
#include "app/window/panels/measuring.hpp"
#include "app/window/wording.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

// Round each chart, for its labels and its heading.
constexpr float left_margin = 50;
constexpr float top_margin = 28;
constexpr float bottom_margin = 10;
constexpr float label_height = 14;

// What a chart takes of the card's height besides its own.
float margins() {
  return scaled(top_margin) + scaled(bottom_margin) + ImGui::GetStyle().ItemSpacing.y;
}

void draw_heading(const std::string& name, const std::string& reading, ImU32 colour, float width) {
  ImGui::Dummy({width, ImGui::GetTextLineHeight()});
  const ImVec2 low = ImGui::GetItemRectMin();
  ImGui::GetWindowDrawList()->AddCircleFilled({low.x + scaled(4), low.y + (ImGui::GetTextLineHeight() / 2)},
                                              scaled(4), colour);
  widgets::text_in_item(name, palette::label, 0, scaled(14));
  widgets::text_in_item(reading, palette::text, 1);
}

// Takes its room below a heading that is yet to be drawn, since that tells what the cursor is on.
Chart next_chart(ImVec2 size) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float top = corner.y + scaled(top_margin);
  return {{corner.x + scaled(left_margin), top}, {corner.x + size.x, top + size.y}};
}

void end_chart(const Chart& chart, bool with_labels) {
  chart.draw_bottom(with_labels);
  const float bottom = chart.high.y + scaled(bottom_margin) + (with_labels ? scaled(label_height) : 0);
  ImGui::Dummy({1, bottom - ImGui::GetCursorScreenPos().y});
}

bool is_pointed_at(ImVec2 low, ImVec2 high) {
  return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, high);
}

std::size_t nearest_sample(const std::vector<std::uint64_t>& steps, double step) {
  const auto distance = [&](std::uint64_t other) { return std::abs(static_cast<double>(other) - step); };
  return std::ranges::min_element(steps, {}, distance) - steps.begin();
}

Scale scale_for(const std::vector<double>& values, float height) {
  const auto [least, most] = finite_range(values);
  const bool is_whole =
      std::ranges::all_of(values, [](double value) { return !(value > std::floor(value)); });
  return Scale::around(least, most, std::max(height / scaled(30), 1.0F), is_whole ? 1 : 0);
}

// The plots share their steps, so the cursor reads them all at once. Returns the step that is read.
std::uint64_t draw_plots(Workbench& bench, ImVec2 size) {
  const History& history = bench.plots.history();
  const std::vector<std::string>& shown = bench.plots.shown();
  const std::vector<std::uint64_t>& steps = history.steps();
  Chart all = next_chart(size);
  all.across = Scale::over_steps(steps.front(), steps.back(), size.x / scaled(70));
  all.high.y += (static_cast<float>(shown.size()) - 1) * (size.y + margins());
  const bool is_read = !shown.empty() && is_pointed_at(all.low, all.high);
  const std::size_t sample = is_read ? nearest_sample(steps, all.pointed_at()) : steps.size() - 1;

  for (const std::string& name : shown) {
    const auto found = std::ranges::find(history.names(), name);
    if (found == history.names().end()) continue;
    const std::vector<double>& values = history.values(found - history.names().begin());
    const ImU32 colour = colour_of_measure(bench.lab.parameters(), name);
    Chart chart = next_chart(size);
    chart.across = all.across;
    chart.up = scale_for(values, size.y);
    draw_heading(as_label(name), readable(values[sample]), colour, size.x);
    chart.draw_levels([&](double mark) { return chart.up.label(mark); });
    chart.draw_line(steps, values, colour);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 point = chart.at(static_cast<double>(steps[sample]), values[sample]);
    const float x = std::round(point.x);
    if (is_read) canvas.AddRectFilled({x, chart.low.y}, {x + 1, chart.high.y}, palette::faint);
    if (!std::isnan(values[sample]))
      canvas.AddCircleFilled({point.x + 0.5F, point.y + 0.5F}, scaled(3), is_read ? palette::text : colour);
    end_chart(chart, name == shown.back());
  }
  return steps[sample];
}

std::string bar_text(const Histogram& histogram, std::size_t bar) {
  const double stride = (histogram.high - histogram.low) / static_cast<double>(histogram.counts.size());
  const double from = histogram.low + (static_cast<double>(bar) * stride);
  const double to = from + stride - (histogram.is_whole ? 1 : 0);
  return fmt::format("{} at {}{}", readable(static_cast<double>(histogram.counts[bar])), readable(from),
                     to == from ? "" : " to " + readable(to));
}

void draw_histogram(const Histogram& histogram, const std::string& name, ImU32 colour, ImVec2 size) {
  const std::size_t bars = histogram.counts.size();
  const auto tallest = static_cast<double>(std::ranges::max(histogram.counts));
  // Most of a field is usually empty, and on an even scale that one bar would hide all the others.
  const auto tall_bars =
      std::ranges::count_if(histogram.counts, [&](double count) { return count >= tallest / 50; });
  const bool is_logarithmic =
      2 * tall_bars < std::ssize(histogram.counts) - std::ranges::count(histogram.counts, 0);
  const auto height_of = [&](double count) { return is_logarithmic ? std::log10(count) : count; };
  const double shift = histogram.is_whole ? 0.5 : 0;
  Chart chart = next_chart(size);
  chart.across = Scale::over(histogram.low - shift, histogram.high - shift, size.x / scaled(70), 2 * shift);
  chart.up = Scale::around(0, height_of(tallest), std::max(size.y / scaled(30), 1.0F), 1);
  if (is_logarithmic) chart.up = {-0.5, std::max(height_of(tallest), 1.0), chart.up.stride};

  const bool is_read = is_pointed_at(chart.low, chart.high);
  const float pitch = (chart.high.x - chart.low.x) / static_cast<float>(bars);
  const std::size_t read =
      is_read ? std::min(static_cast<std::size_t>((ImGui::GetMousePos().x - chart.low.x) / pitch), bars - 1)
              : bars;
  draw_heading(
      as_label(name),
      is_read ? bar_text(histogram, read) : histogram.things + (is_logarithmic ? ", logarithmic" : ""),
      colour, size.x);
  chart.draw_levels([&](double mark) {
    const double count = is_logarithmic ? std::pow(10.0, mark) : mark;
    return (is_logarithmic ? Scale{0, count} : chart.up).label(count);
  });
  for (std::size_t bar = 0; bar < bars; ++bar) {
    if (histogram.counts[bar] == 0) continue;
    const float left = chart.low.x + (pitch * static_cast<float>(bar));
    const float top = chart.at(0, height_of(static_cast<double>(histogram.counts[bar]))).y;
    const ImU32 upper = bar == read ? palette::text : colour;
    const ImU32 lower = faded(upper, 0.45F);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        {std::round(left), std::min(std::round(top), chart.high.y - 1)},
        {std::round(left + pitch) - 1, chart.high.y}, upper, upper, lower, lower);
  }
  end_chart(chart, true);
}

void draw_choice(Workbench& bench, ImVec2 corner) {
  if (!ImGui::IsPopupOpen("choice")) return;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float width = scaled(340);
  ImGui::SetNextWindowPos({std::min(corner.x, window.x - width), corner.y});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, window.y - corner.y - scaled(12)});
  if (!ImGui::BeginPopup("choice")) return;
  draw_measure_list(bench);
  ImGui::EndPopup();
}

}  // namespace

void draw_plots_card(Workbench& bench) {
  Plots& plots = bench.plots;
  if (!plots.is_open() || plots.history().empty()) return;
  CardLayout& cards = bench.cards;
  const auto world_width = static_cast<float>(bench.viewport.area().size().x);
  const float width =
      widgets::fitting_width(cards, std::clamp(std::round(world_width * 0.3F), scaled(280), scaled(440)));
  // Besides its own heading, it leaves room for the legend.
  const float height = static_cast<float>(cards.tallest_room(width + scaled(24))) - scaled(176);
  const auto charts =
      static_cast<float>(std::max<std::size_t>(plots.shown().size() + (plots.histogram() ? 1 : 0), 1));
  const ImVec2 size(width, std::clamp(std::floor(height / charts) - margins(), scaled(30), scaled(110)));

  const widgets::Card card(cards, "plots", {0, 0}, true);
  const ImVec2 top = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos({top.x + size.x - (3 * ImGui::GetFrameHeight()), top.y});
  if (widgets::button(icon::measures, 0, widgets::Look::quiet)) ImGui::OpenPopup("choice");
  widgets::tooltip("Choose what to plot.");
  ImGui::SameLine(0, 0);
  if (widgets::button(icon::table, 0, widgets::Look::quiet)) plots.export_history();
  widgets::tooltip("Export the history of every measure as CSV.", "Shift P");
  ImGui::SameLine(0, 0);
  const bool closes = widgets::button(icon::close, 0, widgets::Look::quiet);
  widgets::tooltip("Hide the plots.", "P");

  const std::uint64_t step = draw_plots(bench, size);
  if (const std::optional<Histogram>& histogram = plots.histogram()) {
    const std::string& name = plots.histogram_name();
    draw_histogram(*histogram, name, colour_of_measure(bench.lab.parameters(), name), size);
  }
  ImGui::SetCursorScreenPos({top.x, top.y + ImGui::GetStyle().FramePadding.y});
  widgets::text(fmt::format("{} {}", bench.lab.simulation().step_name(), grouped(step)), palette::text,
                Font::bold);
  draw_choice(bench,
              {ImGui::GetWindowPos().x + ImGui::GetWindowWidth() + scaled(6), ImGui::GetWindowPos().y});
  if (closes) plots.set_open(false);
}

}  // namespace myxo
