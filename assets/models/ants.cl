// Two trails solve any maze. An ant marks the way back to where it last was, the nest or the food, with a
// signal that weakens as it walks. It only tops a patch up to that signal, so a trail is strongest along
// the shortest way, and uphill always leads to its source.

#define FULL_SIGNAL 1000

// The scene is laid out in shares of the world's height, from its middle.
Vec spot_of(Patch self, World* w) {
  return scale(subtract(middle(self), world_middle(w)), 1.0 / world_height(w));
}

bool patch_wall(Patch self, World* w) {
  Vec at = spot_of(self, w);
  float bearing = angle_of(at), out = length(at);
  bool inner = abs(out - 0.17) < 0.007 && mod(bearing + 15, 120) < 85;
  bool outer = abs(out - 0.33) < 0.007 && mod(bearing + 20, 72) < 50;
  return param(boulders) && (inner || outer);
}

void patch_setup(Patch self, World* w) {
  Vec at = spot_of(self, w);
  set_layer(w, nest, length(at) < 0.022 || distance(middle(self), world_middle(w)) < 1.5);
  for (int pile = 0; pile < 7; ++pile) {
    Vec towards = polar(12 + pile * 360.0 / 7, 1);
    float depth = 1 - distance(at, vec(0.66 * towards.x, 0.42 * towards.y)) / 0.045;
    if (depth > 0) set_layer(w, food, to_int(ceil(60 * sqrt(depth))));
  }
}

void ant_setup(Ant* self, World* w) {
  place(w, self, world_middle(w));
}

float smell(Ant* self, World* w, float angle) {
  if (!can_move(w, self, angle, param(reach))) return -1;
  Patch there = ahead(w, self, angle, param(reach));
  if (layer_at(w, self->carrying ? nest : food, there) > 0) return 2 * FULL_SIGNAL;
  return field_at(w, self->carrying ? home : trail, there);
}

void steer(Ant* self, World* w) {
  float left = smell(self, w, 35), front = smell(self, w, 0), right = smell(self, w, -35);
  if (max(left, right) > front) turn(w, self, 20 * sign(left - right));
  turn(w, self, param(wiggle) * random_normal(w));
}

void mark(Ant* self, World* w) {
  int laid = self->carrying ? trail : home;
  float lacking = self->signal - field_at(w, laid, here(self));
  if (lacking > 0) deposit(w, laid, self, lacking / head_count(w, here(self)));
  self->signal *= 1 - param(fading);
}

void ant_step(Ant* self, World* w) {
  bool at_nest = layer_at(w, nest, here(self)) > 0;
  // The colony comes out a few at a time.
  if (at_nest && id(self) % 400 > step_count(w)) return;

  if (at_nest && self->carrying) {
    self->carrying = false;
    self->deliveries += 1;
    turn(w, self, 180);
  }
  if (at_nest) self->signal = FULL_SIGNAL;
  if (!self->carrying && layer_at(w, food, here(self)) > 0) {
    claim(w, here(self));
    return;
  }
  mark(self, w);
  steer(self, w);
  if (!forward(w, self, 1)) turn(w, self, random_between(w, 90, 270));
}

// Of the ants on one patch of food, one gets a unit of it. The others wait their turn.
void ant_settle(Ant* self, World* w, bool won) {
  if (!won) return;
  add_to_layer(w, food, here(self), -1);
  self->carrying = true;
  self->signal = FULL_SIGNAL;
  turn(w, self, 180);
}

Colour ant_colour(Ant* self, World* w) {
  return self->carrying ? rgb(1.6, 1.5, 0.5) : rgb(0.35, 0.5, 0.7);
}

float measure_carried(Ant* self, World* w) {
  return self->carrying;
}

float measure_delivered(Ant* self, World* w) {
  return self->deliveries;
}
