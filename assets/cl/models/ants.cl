// Two trails solve any maze. An ant marks the way back to where it last was,
// the nest or the food, with a signal that weakens as it walks. It only tops a
// patch up to that signal, so a trail is strongest along the shortest way, and
// uphill always leads to its source.

#define FULL_SIGNAL 1000

#if has(corridor)
// The maze is a grid of square rooms, counted from the top left.
Patch last_room(World* w) {
  return patch(to_int(max(world_width(w) / param(corridor) - 1, 0)),
               to_int(max(world_height(w) / param(corridor) - 1, 0)));
}

// Every patch must draw the same lots for one part of the maze, which `random`
// would not do.
int lot(World* w, Patch low, Patch high, int draw, int limit) {
  unsigned bits = param(layout);
  int parts[5] = {low.x, low.y, high.x, high.y, draw};
  for (int i = 0; i < 5; ++i)
    bits = ((bits ^ (bits >> 15)) + parts[i]) * 2654435761u;
  return (bits >> 8) % limit;
}

// A wall with one door splits the maze in two, and each half is split
// likewise, so there is exactly one way between any two rooms. This follows
// the splits down to the one that parts a room from the one before it.
bool has_door(World* w, Patch before, Patch room) {
  Patch low = patch(0, 0), high = last_room(w);
  while (true) {
    int width = high.x - low.x, height = high.y - low.y;
    if (width > height) {
      int split = low.x + 1 + lot(w, low, high, 0, width);
      if (before.x < split && room.x == split)
        return room.y == low.y + lot(w, low, high, 1, height + 1);
      if (room.x < split) high.x = split - 1;
      if (room.x >= split) low.x = split;
    } else {
      int split = low.y + 1 + lot(w, low, high, 0, height);
      if (before.y < split && room.y == split)
        return room.x == low.x + lot(w, low, high, 1, width + 1);
      if (room.y < split) high.y = split - 1;
      if (room.y >= split) low.y = split;
    }
  }
}

// A room has its walls along its top and its left side.
bool patch_wall(Patch self, World* w) {
  Patch room = patch(self.x / param(corridor), self.y / param(corridor));
  bool left = self.x % param(corridor) < 2, top = self.y % param(corridor) < 2;
  if (room.x > last_room(w).x || room.y > last_room(w).y || (left && top))
    return true;
  if (left) return room.x == 0 || !has_door(w, patch(room.x - 1, room.y), room);
  return top && (room.y == 0 || !has_door(w, patch(room.x, room.y - 1), room));
}

Vec middle_of_room(World* w, int x, int y) {
  return add(scale(vec(x + 0.5, y + 0.5), param(corridor)), vec(1, 1));
}

Vec nest_site(World* w) {
  return middle_of_room(w, last_room(w).x / 2, last_room(w).y / 2);
}

// There is food in each corner.
void patch_setup(Patch self, World* w) {
  float radius = 0.3 * param(corridor);
  set_layer(w, nest, distance(middle(self), nest_site(w)) < radius);
  for (int corner = 0; corner < 4; ++corner) {
    Vec pile = middle_of_room(w, corner % 2 * last_room(w).x,
                              corner / 2 * last_room(w).y);
    float depth = 1 - distance(middle(self), pile) / radius;
    if (depth > 0) set_layer(w, food, to_int(ceil(100 * sqrt(depth))));
  }
}
#else
Vec nest_site(World* w) {
  return world_middle(w);
}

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
  set_layer(
      w, nest,
      length(at) < 0.022 || distance(middle(self), world_middle(w)) < 1.5);
  for (int pile = 0; pile < 7; ++pile) {
    Vec towards = polar(12 + pile * 360.0 / 7, 1);
    float depth =
        1 - distance(at, vec(0.66 * towards.x, 0.42 * towards.y)) / 0.045;
    if (depth > 0) set_layer(w, food, to_int(ceil(60 * sqrt(depth))));
  }
}
#endif

void ant_setup(Ant* self, World* w) {
  place(w, self, nest_site(w));
}

float smell(Ant* self, World* w, float angle) {
  if (!can_move(w, self, angle, param(reach))) return -1;
  Patch there = ahead(w, self, angle, param(reach));
  if (layer_at(w, self->carrying ? nest : food, there) > 0)
    return 2 * FULL_SIGNAL;
  return field_at(w, self->carrying ? home : trail, there);
}

void steer(Ant* self, World* w) {
  float left = smell(self, w, 35), front = smell(self, w, 0),
        right = smell(self, w, -35);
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

// Of the ants on one patch of food, one gets a unit of it. The others wait
// their turn.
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
