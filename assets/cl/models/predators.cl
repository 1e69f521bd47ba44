// Grass feeds the prey, and the prey feed the predators. Both spend energy to
// live, die when it runs out, and split in two when they have enough. Each
// knows of the other only by its scent.

#define FULL 1.0  // The energy at which an animal gives birth.

void patch_setup(Patch self, World* w) {
  set_field(w, grass, random_between(w, 0.5, 1));
}

void patch_step(Patch self, World* w) {
  float height = max(field_at(w, grass, self), 0);
  set_field(w, grass, height + param(growth) * (1 - height));
}

Vec birthplace(World* w, float herd_size) {
  float out =
      herd_size * sqrt(random(w)) * min(world_width(w), world_height(w));
  return add(world_middle(w), polar(random_between(w, 0, 360), out));
}

void prey_setup(Prey* self, World* w) {
  self->energy = FULL * random(w);
  if (param(start) == start_herd) place(w, self, birthplace(w, 0.2));
}

void predator_setup(Predator* self, World* w) {
  self->energy = FULL * random(w);
  if (param(start) == start_herd) place(w, self, birthplace(w, 0.12));
}

// 1 if a scent is stronger to the left, and -1 if to the right.
#define SIDE_OF(scent) \
  sign(sniff(w, scent, self, 45, 3) - sniff(w, scent, self, -45, 3))

void prey_step(Prey* self, World* w) {
  // Those on one patch share its grass.
  float bite =
      max(field_at(w, grass, here(self)), 0) / head_count(w, here(self));
  deposit(w, grass, self, -bite);
  self->energy += param(grass_energy) * bite - param(prey_hunger);

  turn(w, self,
       param(wiggle) * random_between(w, -1, 1) -
           param(fear) * SIDE_OF(predator_scent));
  if (!forward(w, self, param(prey_speed))) turn(w, self, 180);
  deposit(w, prey_scent, self, 1);

  if (self->energy <= 0) die(w, self);
  if (self->energy >= FULL) {
    self->energy /= 2;
    hatch(w, self, 1);
  }
}

void predator_step(Predator* self, World* w) {
  self->energy -= param(predator_hunger);
  turn(w, self,
       param(wiggle) * random_between(w, -1, 1) +
           param(keenness) * SIDE_OF(prey_scent));
  if (!forward(w, self, param(predator_speed))) turn(w, self, 180);
  deposit(w, predator_scent, self, 1);

  Prey quarry;
  if (self->energy <= 0) {
    die(w, self);
  } else if (self->energy >= FULL) {
    self->energy /= 2;
    hatch(w, self, 1);
  } else if (chance(w, param(skill)) &&
             occupant(w, Prey, here(self), &quarry)) {
    claim_agent(w, &quarry);
    kill(w, &quarry);
  }
}

// Of the predators that fell on one animal, one eats.
void predator_settle(Predator* self, World* w, bool won) {
  if (won) self->energy += param(prey_energy);
}

void button_cull_predators(Predator* self, World* w) {
  if (chance(w, 0.9)) die(w, self);
}

void button_drought(Patch self, World* w) {
  set_field(w, grass, 0);
}
