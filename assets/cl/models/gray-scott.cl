// A catalyst turns a substrate into more of itself. Substrate is fed in,
// catalyst is removed, and both diffuse. As the substrate spreads faster, a
// spot of catalyst starves its surroundings, and patterns form.

void patch_setup(Patch self, World* w) {
  Vec at = subtract(middle(self), world_middle(w));
  float radius = 0.16 * min(world_width(w), world_height(w)) *
                 (1 + 0.2 * cos(radians(7 * angle_of(at))));
  bool is_seed = abs(length(at) - radius) < 3;
  set_field(w, substrate, is_seed ? 0.5 : 1);
  set_field(w, catalyst, is_seed ? random_between(w, 0.2, 0.3) : 0);
}

void patch_step(Patch self, World* w) {
  // A brush may paint any amount, and above 1 the reaction would overshoot.
  float u = clamp(field_at(w, substrate, self), 0, 1),
        v = clamp(field_at(w, catalyst, self), 0, 1);
  float out = distance(middle(self), world_middle(w)) / world_width(w);
  float loss = param(feed) + param(removal) + param(variety) * (out - 0.25);
  float reaction = u * v * v;
  set_field(w, substrate, u - reaction + param(feed) * (1 - u));
  set_field(w, catalyst, v + reaction - loss * v);
}

void button_wipe_half(Patch self, World* w) {
  if (self.x < world_width(w) / 2) return;
  set_field(w, substrate, 1);
  set_field(w, catalyst, 0);
}
