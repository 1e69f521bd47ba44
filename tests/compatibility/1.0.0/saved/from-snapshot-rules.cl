// A reef. Fish school and graze, sharks hunt, and crabs look for burrows.

void world_setup(World* w) {
  set_global(w, season, 1 + random_int(w, 4));
  set_global(w, grazed, global(season) * 0.25);
}

bool patch_wall(Patch self, World* w) {
  return self.x % 19 == 7 && self.y > 8 && self.y < 20;
}

void patch_setup(Patch self, World* w) {
  set_field(w, plankton, random_between(w, 0, 2) + global(season));
  if (chance(w, 0.1) && !is_wall(w, self)) set_layer(w, burrows, 1);
}

void fish_setup(Fish* self, World* w) {
  self->energy += random_normal(w) * 0.3;
  self->age = random_int(w, 50);
}

void fish_step(Fish* self, World* w) {
  Vec centre = vec(0, 0);
  int seen = 0;
  for_each_near(w, Fish, mate, self, param(sight)) {
    if (mate->scared) continue;
    centre = add(centre, offset(w, self, mate));
    if (mate->energy < 0.5 && self->energy > 2) {
      give(w, mate, energy, 0.125);
      self->energy -= 0.125;
    }
    if (++seen == 6) break;
  }
  if (seen > 0) turn_towards(w, self, angle_of(centre), seen > 4 ? -12 : 8);
  if (self->scared || sniff(w, blood, self, 0, 2) > 0.5) downhill(w, blood, self);
  else if (chance(w, 0.2)) uphill(w, plankton, self);
  if (!can_move(w, self, 0, 1.5)) turn(w, self, 100);
  forward(w, self, global(storm) ? 1.5 : 0.6);

  float bite = 0.2 * max(field_at(w, plankton, here(self)), 0) / (1 + count_on(w, Fish, here(self)));
  deposit(w, plankton, self, -bite);
  add_to_global(w, grazed, bite);
  self->energy += bite - 0.04;
  self->age++;
  if (self->energy > 4 && population(w) < 1500) {
    self->energy /= 3;
    hatch(w, self, 2);
  }
  if (self->energy < 0 || self->age > 140) die(w, self);
}

void fish_born(Fish* self, World* w) {
  self->age = 0;
  turn(w, self, random_between(w, -90, 90));
}

void shark_step(Shark* self, World* w) {
  Fish nearest;
  float best = 100;
  for_each_around(w, Fish, fish, add(position(self), polar(heading(self), 2)), 3) {
    float gap = length(way_to(w, self, position(fish)));
    give(w, fish, scared, gap < 2 ? 1 : -1);
    if (gap < best) {
      best = gap;
      nearest = *fish;
    }
  }
  if (best < 100) {
    float off = angle_between(heading(self), angle_of(offset(w, self, &nearest)));
    turn(w, self, clamp(off, -40, 40) + 0.05 * angle_between(heading(self), heading(&nearest)));
  }
  if (!forward(w, self, 0.9)) set_heading(w, self, 360 * random(w));
  self->hunger += 0.1;

  Fish prey;
  if (self->hunger > 0.35 && occupant(w, Fish, here(self), &prey)) {
    claim_agent(w, &prey);
    kill(w, &prey);
    deposit_at(w, blood, here(&prey), 1 + id(&prey) % 3);
  }
}

void shark_settle(Shark* self, World* w, bool won) {
  if (!won) return;
  self->meals += 1;
  self->hunger = 0;
  add_to_global(w, eaten, 1);
}

void shark_doze(Shark* self, World* w) {
  place(w, self, add(position(self), scale(way_to(w, self, vec(3.5, 30.5)), 0.02)));
}

void ask_for(Crab* self, World* w, Patch goal) {
  self->goal_x = goal.x;
  self->goal_y = goal.y;
  claim(w, goal);
}

void crab_step(Crab* self, World* w) {
  for_each_on(w, Fish, fish, here(self)) give(w, fish, age, 2);
  if (self->housed) {
    if (chance(w, 0.1)) {
      self->housed = false;
      add_to_layer(w, burrows, here(self), 1);
    }
    return;
  }
  Patch goal = chance(w, 0.1) ? random_patch(w) : free_neighbour(w, here(self));
  if (!same_patch(goal, here(self)) && !is_wall(w, goal)) ask_for(self, w, goal);
}

void crab_settle(Crab* self, World* w, bool won) {
  Patch goal = patch(self->goal_x, self->goal_y);
  if (won && head_count(w, goal) < 3) {
    move_to(w, self, goal);
    self->housed = layer_at(w, burrows, goal) > 0;
    if (self->housed) add_to_layer(w, burrows, goal, -1);
    return;
  }
  self->tries += 1;
  goal = neighbour(w, here(self), random_int(w, 8));
  if (!is_wall(w, goal)) ask_for(self, w, goal);
}

void patch_step(Patch self, World* w) {
  set_field(w, plankton, field_at(w, plankton, self) + 0.012 * global(season));
  if (self.y == 2 && count_of(w, Fish) < 1200 && chance(w, 0.05)) sprout(w, Fish, self, 3);
}

float measure_energy(Fish* self, World* w) { return self->energy; }

float measure_mean_energy(World* w) { return measure(w, energy) / max(count_of(w, Fish), 1); }

float measure_housed(Crab* self, World* w) { return self->housed; }

float measure_tries(Crab* self, World* w) { return self->tries; }

float measure_rich(Patch self, World* w) { return field_at(w, plankton, self) > 1; }

void world_step(World* w) {
  if (step_count(w) % 25 == 24) set_global(w, season, global(season) % 4 + 1);
  set_global(w, storm, measure(w, mean_energy) > 1.5 && global(season) == 3);
  if (global(eaten) >= param(last_meal)) halt(w);
}

void button_net(Fish* self, World* w) {
  if (position(self).y < world_height(w) / 2) die(w, self);
}

void button_release_sharks(Patch self, World* w) {
  if (self.x == 1 && self.y % 8 == 0) sprout(w, Shark, self, 1);
}

void button_forget(World* w) {
  set_global(w, eaten, 0);
}

Colour fish_colour(Fish* self, World* w) {
  return self->scared ? rgb(1, 0.2, 0.1) : field_colour(w, plankton, self->energy / 4);
}
