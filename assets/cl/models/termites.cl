// A termite picks up the first chip that it finds, and puts it down beside the
// next one of that kind. Small piles vanish by chance and none is ever begun,
// so the chips end up in a few large ones.

// A patch of the `chips` layer holds 0, or the kind of its one chip, from 1 up.
enum { seek_chip, seek_pile, seek_gap, get_away };

void patch_setup(Patch self, World* w) {
  if (chance(w, param(cover)))
    set_layer(w, chips, 1 + random_int(w, param(kinds)));
}

void walk(Termite* self, World* w) {
  if (!forward(w, self, 1)) turn(w, self, 180);
}

void wander(Termite* self, World* w) {
  walk(self, w);
  int left = random_int(w, param(wiggle));
  turn(w, self, left - random_int(w, param(wiggle)));
}

void face_anywhere(Termite* self, World* w) {
  set_heading(w, self, random_between(w, 0, 360));
}

void run_off(Termite* self, World* w) {
  face_anywhere(self, w);
  self->to_run = param(run);
}

int like_neighbours(World* w, Patch where, int kind) {
  int count = 0;
  for (int k = 0; k < 8; ++k)
    count += layer_at(w, chips, neighbour(w, where, k)) == kind;
  return count;
}

bool will_take(Termite* self, World* w, int chip) {
  if (chip == 0) return false;
  return param(tidiness) == 0 ||
         chance(w,
                exp(-param(tidiness) * like_neighbours(w, here(self), chip)));
}

void termite_step(Termite* self, World* w) {
  if (self->to_run > 0) {
    self->to_run -= 1;
    walk(self, w);
    return;
  }
  int chip = layer_at(w, chips, here(self));
  if (self->load != 0 && chip != 0)
    self->task = chip == self->load ? seek_gap : seek_pile;
  if (self->task == get_away && chip == 0) self->task = seek_chip;

  if (self->task == seek_chip ? will_take(self, w, chip)
                              : self->task == seek_gap && chip == 0) {
    claim(w, here(self));
  } else if (self->task == seek_gap) {
    face_anywhere(self, w);
    walk(self, w);
  } else if (self->task == get_away) {
    run_off(self, w);
  } else {
    wander(self, w);
  }
}

// Of the termites on one patch, one takes its chip or fills its gap.
void termite_settle(Termite* self, World* w, bool won) {
  if (!won) return;
  if (self->task == seek_chip) {
    self->load = layer_at(w, chips, here(self));
    add_to_layer(w, chips, here(self), -self->load);
    self->task = seek_pile;
    self->to_run = param(run);
  } else {
    add_to_layer(w, chips, here(self), self->load);
    self->load = 0;
    self->task = get_away;
    run_off(self, w);
  }
}

void button_strew(Patch self, World* w) {
  if (layer_at(w, chips, self) == 0 && chance(w, 0.05))
    set_layer(w, chips, 1 + random_int(w, param(kinds)));
}

Colour colour_of_chip(int kind) {
  if (kind == 1) return rgb(1.0, 0.48, 0.08);
  if (kind == 2) return rgb(0.04, 0.55, 0.62);
  return kind == 3 ? rgb(0.85, 0.08, 0.2) : rgb(0.75, 0.75, 0.65);
}

// A chip is brighter among its own kind, so that piles stand out from the
// litter.
Colour patch_colour(Patch self, World* w) {
  int kind = layer_at(w, chips, self);
  if (kind == 0) return rgb(0.002, 0.002, 0.004);
  return brighten(colour_of_chip(kind),
                  0.08 + 0.08 * like_neighbours(w, self, kind));
}

Colour termite_colour(Termite* self, World* w) {
  return self->load == 0 ? rgb(0.2, 0.22, 0.3) : colour_of_chip(self->load);
}

float measure_lying(Patch self, World* w) {
  return layer_at(w, chips, self) != 0;
}

float measure_carried(Termite* self, World* w) {
  return self->load != 0;
}
