// Each cell smells the trail ahead and to both sides, turns towards the
// strongest, steps, and adds to the trail. Nothing else is needed for a
// transport network to appear.

// There is a species for each field, and each lays its own trail.
int own_trail(Cell* self) {
  return trail + id(self) % field_count;
}

#if has(towns)
// Towns lie along a sunflower's spiral, jolted out of line, so that they are
// neither regular nor crowded.
Vec town(World* w, int number) {
  float out = 0.44 * sqrt((number + 0.2) / param(towns));
  Vec spot = polar(137.508 * number + 14 * sin(number * number), out);
  return add(world_middle(w),
             vec(spot.x * world_width(w), spot.y * world_height(w)));
}
#endif

void patch_setup(Patch self, World* w) {
#if has(towns)
  for (int number = 0; number < param(towns); ++number) {
    if (distance(middle(self), town(w, number)) < 3.5) set_layer(w, food, 1);
  }
#endif
}

void cell_setup(Cell* self, World* w) {
  Vec spot = middle(own_patch(w, self));
  if (param(start) != start_scattered) {
    // Each species has its own slice of the circle.
    float bearing = (own_trail(self) - trail + random(w)) * 360 / field_count;
    float out = param(start) == start_disc ? sqrt(random(w))
                                           : random_between(w, 0.6, 0.9);
    spot =
        add(world_middle(w),
            polar(bearing, 0.46 * out * min(world_width(w), world_height(w))));
  }
#if has(towns)
  if (chance(w, param(townsfolk))) spot = town(w, random_int(w, param(towns)));
#endif
#if has(cradle)
  spot = add(world_middle(w),
             scale(subtract(spot, world_middle(w)), param(cradle)));
#endif
  if (!is_wall(w, patch(to_int(spot.x), to_int(spot.y)))) place(w, self, spot);
}

float smell(Cell* self, World* w, float angle, float reach) {
  float scent = sniff(w, own_trail(self), self, angle, reach);
#if has(rivalry)
  for (int other = trail; other < trail + field_count; ++other) {
    if (other != own_trail(self))
      scent -= param(rivalry) * sniff(w, other, self, angle, reach);
  }
#endif
#if has(pursuit)
  scent += param(pursuit) *
           sniff(w, trail + (id(self) + 1) % field_count, self, angle, reach);
#endif
  return scent;
}

#if has(boldness)
// From 0 on bare ground towards 1 in the thickest vein.
float thickness(Cell* self, World* w) {
  float scent = field_at(w, own_trail(self), here(self));
  return scent / (scent + param(thick_trail));
}
#endif

// Returns how far the cell wants to go.
float steer(Cell* self, World* w) {
  float reach = param(reach), angle = param(sensor_angle), speed = param(speed);
#if has(boldness)
  // In a thick vein a cell looks further and runs faster, so the network has
  // trunks as well as capillaries.
  float bold = thickness(self, w);
  reach *= 1 + param(boldness) * bold;
  speed *= 1 + param(haste) * bold;
  angle *= 1 - param(focus) * bold;
#endif
#if has(disparity)
  float stature = 1 + param(disparity) * (own_trail(self) - trail);
  reach *= stature * stature;
  speed *= stature;
#endif
#if has(current)
  float outward = angle_of(subtract(position(self), world_middle(w)));
  turn(w, self,
       param(curl) + param(current) *
                         sin(radians(outward + param(swirl) - heading(self))));
#endif
  float left = smell(self, w, angle, reach);
  float front = smell(self, w, 0, reach);
  float right = smell(self, w, -angle, reach);

  float side = sign(left - right);
  if (front > left && front > right) side = 0;
  if (front < left && front < right && side != 0)
    side = chance(w, 0.5) ? 1 : -1;
  turn(w, self, side * param(turn_angle));
  return speed;
}

void advance(Cell* self, World* w, bool has_room, float distance) {
  if (!has_room || !forward(w, self, distance)) {
    set_heading(w, self, random_between(w, 0, 360));
    return;
  }
  float drops = 1;
#if has(food)
  drops += param(appetite) * layer_at(w, food, here(self));
#endif
  deposit(w, own_trail(self), self, drops);
#if has(renewal)
  // A few cells start life again, and their search for a vein keeps fine
  // branches growing.
  if (chance(w, param(renewal))) cell_setup(self, w);
#endif
}

void cell_step(Cell* self, World* w) {
  advance(self, w, true, steer(self, w));
}

// With exclusion a cell must win the patch ahead before it moves there.
void cell_jostle(Cell* self, World* w) {
  steer(self, w);
  claim(w, ahead(w, self, 0, param(speed)));
}

void cell_settle(Cell* self, World* w, bool won) {
  Patch from = here(self), to = ahead(w, self, 0, param(speed));
  bool stays_on_patch = to.x == from.x && to.y == from.y;
  advance(self, w, stays_on_patch || (won && head_count(w, to) == 0),
          param(speed));
}

Colour cell_colour(Cell* self, World* w) {
#if has(boldness)
  return field_colour(w, own_trail(self), 1.4 * thickness(self, w));
#else
  return field_colour(w, own_trail(self), 1);
#endif
}
