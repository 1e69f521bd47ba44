#pragma once

#include <imgui.h>

#include <string>

#include "sim/interfaces/statistics.hpp"

namespace myxo {

void draw_histogram(const Histogram& histogram, const std::string& name, ImU32 colour, ImVec2 size);

}  // namespace myxo
