// Paints the patches in the colours of RULE. launcher.cpp fills in the names in capitals.
// A pixel blends the four patches nearest to it, or from afar four of those that it covers.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS, GLOBAL const float4* palette, ViewTransform view, int is_smooth,
                        GLOBAL float4* light MORE_PARAMETERS) {
  if (global_x() >= view.width || global_y() >= launch.count) return;
  uint row = launch.first + global_y();
  float x = view.x + (global_x() + 0.5f) * view.cells_per_pixel,
        y = view.y + (row + 0.5f) * view.cells_per_pixel;
  int apart = max(1, (int)(view.cells_per_pixel / 2));
  int left = floor_int(x - 0.5f * apart), top = floor_int(y - 0.5f * apart);
  float sharpness = apart > 1 ? 0 : is_smooth ? 1 : 1 / view.cells_per_pixel;
  float across = within((x - left - 1) * sharpness + 0.5f, 0, 1),
        down = within((y - top - 1) * sharpness + 0.5f, 0, 1);
  float4 sum = make_float4(0, 0, 0, 0);
  for (int corner = 0; corner < 4; ++corner) {
    float weight = (corner % 2 == 1 ? across : 1 - across) * (corner / 2 == 1 ? down : 1 - down);
    if (weight == 0) continue;
    Cell cell = cell_at(shown_cell(view.cell_x + left + corner % 2 * apart, grid.width, view.period_x),
                        shown_cell(view.cell_y + top + corner / 2 * apart, grid.height, view.period_y));
    OPEN_WORLD((uint)cell.y * grid.width + cell.x, -1, 0);
    OPEN_MORE;
    world.palette = palette;
    Colour colour = RULE(&world, cell);
    sum = sum + make_float4(within(colour.red, 0, 1e4f), within(colour.green, 0, 1e4f),
                            within(colour.blue, 0, 1e4f), 0) *
                    weight;
    close_world(&world, faults_of_colours, cell);
  }
  light[row * view.width + global_x()] = sum;
}
