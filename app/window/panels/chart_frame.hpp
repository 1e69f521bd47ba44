#pragma once

#include "app/window/widgets/chart.hpp"

namespace myxo {

// These lay out the charts of the plots card, one under another.

// The height that each chart needs in addition to its plotting area.
float chart_margins();
// Leaves room for a heading, which is drawn later because it shows the value under the cursor.
Chart begin_chart(ImVec2 size);
void draw_chart_heading(const std::string& name, const std::string& reading, ImU32 colour, float width);
void end_chart(const Chart& chart, bool with_labels);
bool is_pointed_at(ImVec2 low, ImVec2 high);

}  // namespace myxo
