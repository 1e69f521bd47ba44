// A bird keeps its distance from its nearest mate. Given room, it flies the
// way that its mates do, and towards them. No bird leads, and none knows of
// the flock.

void bird_setup(Bird* self, World* w) {
  if (param(start) == start_scattered) return;
  float bearing = random_between(w, 0, 360);
  float out =
      random_between(w, 0.2, 0.48) * min(world_width(w), world_height(w));
  Vec spot = add(world_middle(w), polar(bearing, out));
  if (!is_wall(w, patch(to_int(spot.x), to_int(spot.y)))) place(w, self, spot);
  set_heading(w, self, bearing + 110 + 30 * random_normal(w));
}

void bird_step(Bird* self, World* w) {
  // A sum of unit vectors points along the mean of their directions.
  Vec course = vec(0, 0), company = vec(0, 0);
  float nearest = param(elbow_room), nearest_heading = 0;
  int mates = 0;
  for_each_near(w, Bird, mate, self, param(vision)) {
    Vec way = offset(w, self, mate);
    float gap = length(way);
    course = add(course, polar(heading(mate), 1));
    company = add(company, scale(way, 1 / max(gap, 0.001)));
    if (gap < nearest) {
      nearest = gap;
      nearest_heading = heading(mate);
    }
    mates += 1;
  }
  self->mates = mates;

  if (nearest < param(elbow_room)) {
    turn_towards(w, self, nearest_heading, -param(separation));
  } else if (mates > 0) {
    turn_towards(w, self, angle_of(course), param(alignment));
    turn_towards(w, self, angle_of(company), param(cohesion));
  }
  turn(w, self, param(whim) * random_between(w, -1, 1));
  if (!forward(w, self, param(speed)))
    turn(w, self, random_between(w, 90, 270));
}

void button_startle(Bird* self, World* w) {
  set_heading(w, self, random_between(w, 0, 360));
}

// The hue tells the heading, and a bird shines more brightly in company.
Colour bird_colour(Bird* self, World* w) {
  Vec way = polar(heading(self), 1);
  Colour warm =
      blend(rgb(1.0, 0.5, 0.08), rgb(1.0, 0.1, 0.22), 0.5 + 0.5 * way.y);
  Colour cool =
      blend(rgb(0.05, 0.75, 0.8), rgb(0.16, 0.2, 1.0), 0.5 + 0.5 * way.y);
  return brighten(blend(cool, warm, smoothstep(-0.6, 0.6, way.x)),
                  1.5 - 5.0 / (5 + self->mates));
}

float measure_mates(Bird* self, World* w) {
  return (float)self->mates / population(w);
}

float measure_eastward(Bird* self, World* w) {
  return polar(heading(self), 1).x / population(w);
}

float measure_northward(Bird* self, World* w) {
  return -polar(heading(self), 1).y / population(w);
}

// 1 when all fly the same way, and near 0 when they fly every way.
float measure_polarisation(World* w) {
  return length(vec(measure(w, eastward), measure(w, northward)));
}
