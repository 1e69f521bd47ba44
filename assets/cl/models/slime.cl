// Each amoeba gives off a scent, and turns towards it where it is strong
// enough to notice. A few that meet by chance smell stronger than one, so they
// hold one another and draw in more.

void amoeba_setup(Amoeba* self, World* w) {
  if (param(start) == start_scattered) return;
  float out = 0.46 * sqrt(random(w)) * min(world_width(w), world_height(w));
  Vec spot = add(world_middle(w), polar(random_between(w, 0, 360), out));
  if (!is_wall(w, patch(to_int(spot.x), to_int(spot.y)))) place(w, self, spot);
}

bool notices_scent(Amoeba* self, World* w) {
  return field_at(w, trail, here(self)) > param(threshold);
}

void steer(Amoeba* self, World* w) {
  float left = sniff(w, trail, self, 45, param(reach));
  float front = sniff(w, trail, self, 0, param(reach));
  float right = sniff(w, trail, self, -45, param(reach));
  if (right >= front && right >= left) {
    turn(w, self, -param(turn_angle));
  } else if (left >= front) {
    turn(w, self, param(turn_angle));
  }
}

void amoeba_step(Amoeba* self, World* w) {
  if (notices_scent(self, w)) steer(self, w);
  float left = random_between(w, 0, param(wiggle));
  turn(w, self, left - random_between(w, 0, param(wiggle)));
  if (!forward(w, self, 1)) turn(w, self, 180);
  deposit(w, trail, self, 1);
}

void button_scatter(Amoeba* self, World* w) {
  set_heading(w, self, random_between(w, 0, 360));
  forward(w, self, random_between(w, 0, 40));
}

Colour amoeba_colour(Amoeba* self, World* w) {
  return field_colour(w, trail, notices_scent(self, w) ? 1 : 0.2);
}
