#include "sim/agents/look/stamp_preview.hpp"

namespace myxo::agents {

void StampPreview::paint(const std::shared_ptr<const CreatureCells>& cells, glm::ivec2 corner,
                         const Canvas& canvas) {
  if (!paint_stamp_)
    paint_stamp_ = device_.compile(Source("sim/agents/look/stamp_preview.cl")).kernel("paint_creature_stamp");
  if (uploaded_ != cells) {
    device_.resize(levels_, cells->levels.size());
    levels_.write(cells->levels);
    uploaded_ = cells;
  }
  const View& view = canvas.view;
  const glm::vec2 origin = view.to_world({0, 0}) - glm::dvec2(corner);
  paint_stamp_->launch(Range::plane(view.pixels.width, view.pixels.height), levels_, cells->size.width,
                       cells->size.height, origin.x, origin.y, static_cast<float>(view.cells_per_pixel),
                       view.pixels.width, view.pixels.height, canvas.light);
}

}  // namespace myxo::agents
