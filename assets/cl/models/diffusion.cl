// The engine does the diffusing. This only lays out the heat that there is at
// the start.

// Discs along a sunflower's spiral, each turned from the last by the golden
// angle.
float embers(Vec at, World* w) {
  float radius = 0.45 * min(world_width(w), world_height(w));
  for (int i = 0; i < 90; ++i) {
    float out = sqrt((i + 0.5) / 90);
    Vec ember = add(world_middle(w), polar(137.508 * i, radius * out));
    if (distance(at, ember) < max(radius * (0.065 - 0.035 * out), 0.75))
      return 1;
  }
  return 0;
}

void patch_setup(Patch self, World* w) {
  bool is_middle =
      self.x == world_width(w) / 2 && self.y == world_height(w) / 2;
  if (param(start) == start_embers) set_field(w, heat, embers(middle(self), w));
  if (param(start) == start_impulse) set_field(w, heat, is_middle ? 1 : 0);
  if (param(start) == start_noise) set_field(w, heat, random(w));
}
