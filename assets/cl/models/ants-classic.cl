// Ants wander until they find food, and carry it home while laying a trail
// that the others follow. They always know the way home, by the nest's scent.

Patch centre(World* w) {
  return patch(world_width(w) / 2, world_height(w) / 2);
}

// The distance of a patch from a spot so far east and north of the centre.
float distance_from(World* w, Patch where, float east, float north) {
  return distance(middle(where), add(middle(centre(w)), vec(east, -north)));
}

// 1 for the nearest pile, 3 for the furthest, and 0 off them all.
int pile_at(World* w, Patch where) {
  if (distance_from(w, where, 21, 0) < 5) return 1;
  if (distance_from(w, where, -21, -21) < 5) return 2;
  return distance_from(w, where, -28, 28) < 5 ? 3 : 0;
}

void patch_setup(Patch self, World* w) {
  set_layer(w, nest, distance_from(w, self, 0, 0) < 5);
  if (pile_at(w, self) > 0) set_layer(w, food, 1 + random_int(w, 2));
}

void ant_setup(Ant* self, World* w) {
  place(w, self, middle(centre(w)));
}

float scent_towards(Ant* self, World* w, float angle) {
  Patch there = ahead(w, self, angle, 1);
  if (is_wall(w, there)) return 0;
  return self->carrying ? 200 - distance_from(w, there, 0, 0)
                        : field_at(w, trail, there);
}

void steer(Ant* self, World* w) {
  float left = scent_towards(self, w, 45);
  float front = scent_towards(self, w, 0);
  float right = scent_towards(self, w, -45);
  if (max(left, right) > front) turn(w, self, right > left ? -45 : 45);
}

void follow_trail(Ant* self, World* w) {
  float scent = field_at(w, trail, here(self));
  if (scent >= param(faintest) && scent < param(strongest)) steer(self, w);
}

void walk(Ant* self, World* w) {
  int left = random_int(w, param(wiggle));
  turn(w, self, left - random_int(w, param(wiggle)));
  if (!can_move(w, self, 0, 1)) turn(w, self, 180);
  forward(w, self, 1);
}

void ant_step(Ant* self, World* w) {
  // They leave the nest one at a time.
  if (id(self) > step_count(w)) return;

  if (!self->carrying && layer_at(w, food, here(self)) > 0) {
    claim(w, here(self));
    return;
  }
  if (!self->carrying) {
    follow_trail(self, w);
  } else if (layer_at(w, nest, here(self)) > 0) {
    self->carrying = false;
    self->deliveries += 1;
    turn(w, self, 180);
  } else {
    deposit(w, trail, self, 1);
    steer(self, w);
  }
  walk(self, w);
}

// Of the ants on one patch of food, one gets a unit of it.
void ant_settle(Ant* self, World* w, bool won) {
  if (won) {
    add_to_layer(w, food, here(self), -1);
    self->carrying = true;
    turn(w, self, 180);
  } else {
    follow_trail(self, w);
  }
  walk(self, w);
}

Colour ant_colour(Ant* self, World* w) {
  return self->carrying ? rgb(0.5, 1.6, 0.5) : rgb(0.9, 0.85, 0.8);
}

float left_in_pile(World* w, Patch where, int pile) {
  return pile_at(w, where) == pile ? layer_at(w, food, where) : 0;
}

float measure_food_1(Patch self, World* w) {
  return left_in_pile(w, self, 1);
}

float measure_food_2(Patch self, World* w) {
  return left_in_pile(w, self, 2);
}

float measure_food_3(Patch self, World* w) {
  return left_in_pile(w, self, 3);
}

float measure_carried(Ant* self, World* w) {
  return self->carrying;
}

float measure_delivered(Ant* self, World* w) {
  return self->deliveries;
}
