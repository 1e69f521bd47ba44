// Asks RULE about a convolution. launcher.cpp fills in the names in capitals.
// If `reach` is negative, each row of `answers` gets the field and the radius of one turn of the loop.
// Otherwise they are the weights of one turn, for offsets of up to `reach` along each axis.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS, GLOBAL float* answers, int turn, int reach,
                        float radius MORE_PARAMETERS) {
  int x = global_x(), y = global_y(), width = reach < 0 ? 2 : 2 * reach + 1;
  if (x >= width || y >= (reach < 0 ? turn : IN_3D ? width * width : width)) return;
  OPEN_WORLD(y * width + x, -1, 0);
  OPEN_MORE;
  Vector offset = vec_in(x - reach, (IN_3D ? y % width : y) - reach, y / width - reach);
  float answer = 0;
  if (reach < 0 || vec_dot(offset, offset) <= radius * radius)
    answer = RULE(&world, reach < 0 ? y : turn, reach < 0 ? x : asks_weight, offset);
  answers[y * width + x] = checked_value(&world, answer, fault_bad_value, 0);
  close_world(&world, faults_of_measures, cell_at(0, 0));
}
