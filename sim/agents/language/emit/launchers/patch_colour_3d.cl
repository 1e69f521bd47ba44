// Leaves the colour that RULE gives a patch in its voxel. launcher.cpp fills in the names in capitals.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS, GLOBAL const float4* palette, Voxels voxels,
                        GLOBAL uint* colours MORE_PARAMETERS) {
  int x = global_x() % voxels.size[0], y = global_x() / voxels.size[0], z = launch.first + global_y();
  if (y >= voxels.size[1] || global_y() >= launch.count) return;
  Cell cell = cell_in(x * voxels.stride, y * voxels.stride, z * voxels.stride);
  OPEN_WORLD(number_of(grid, cell), -1, 0);
  OPEN_MORE;
  world.palette = palette;
  Colour colour = RULE(&world, cell);
  close_world(&world, faults_of_colours, cell);
  colours[index_in(voxels.size, x, y, z)] =
      voxel_of(make_float4(colour.red, colour.green, colour.blue, 0), 1);
}
