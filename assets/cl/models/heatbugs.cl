// Each bug gives off heat, and likes a temperature of its own. One that is too
// cold or too hot steps to its warmest or coolest neighbouring patch. No bug
// can keep warm alone, so they huddle.

void bug_setup(Bug* self, World* w) {
  self->taste = random(w);
}

// Positive when the bug is too cold.
float chill(Bug* self, World* w) {
  return mix(param(coolest_ideal), param(warmest_ideal), self->taste) -
         field_at(w, heat, here(self));
}

void bug_step(Bug* self, World* w) {
  deposit(w, heat, self, 1);
  Patch target = here(self);
  if (chance(w, param(restlessness))) {
    target = free_neighbour(w, here(self));
  } else if (abs(chill(self, w)) > param(tolerance)) {
    bool sees_better =
        chill(self, w) > 0 ? uphill(w, heat, self) : downhill(w, heat, self);
    if (sees_better)
      target = neighbour(w, here(self), to_int(round(heading(self) / 45)) % 8);
    if (sees_better && head_count(w, target) > 0)
      target = free_neighbour(w, here(self));
  }
  if (same_patch(target, here(self))) return;
  set_heading(w, self, angle_of(way_to(w, self, middle(target))));
  claim(w, target);
}

// A patch has room for one bug.
void bug_settle(Bug* self, World* w, bool won) {
  if (won)
    move_to(w, self,
            neighbour(w, here(self), to_int(round(heading(self) / 45)) % 8));
}

void button_deep_freeze(Patch self, World* w) {
  set_field(w, heat, 0);
}

// Blue for a bug that is too cold, red for one that is too hot, and pale gold
// for one that is content.
Colour bug_colour(Bug* self, World* w) {
  float discomfort = clamp(chill(self, w) / 15, -1, 1);
  return blend(rgb(1.2, 0.9, 0.5),
               discomfort > 0 ? rgb(0.1, 0.45, 1.3) : rgb(1.3, 0.1, 0.05),
               abs(discomfort));
}

float measure_unhappiness(Bug* self, World* w) {
  return abs(chill(self, w)) / population(w);
}
