// Multi-level emergence, after Beurier, Simonin and Ferber (2002). Every mote
// has a level. It climbs the attraction of the level above and flees its
// repulsion, so it joins a ring round a leader, which is itself in a ring
// round another. Crowding promotes a mote, and a leader with too few followers
// is demoted.

#define TOP_LEVEL 2

// The fields of one kind are declared in the order of their levels. Level 0
// leads nobody, so it has only a presence.
int presence(int level) {
  return presence_0 + level;
}

int attraction(int level) {
  return attraction_1 + level - 1;
}

int repulsion(int level) {
  return repulsion_1 + level - 1;
}

// The radius of the rings in which the motes of a level stand.
float ring_radius(World* w, int level) {
  return param(first_ring) * pow(param(ring_ratio), level);
}

// A little more than the mote's ring. The top level stands in none, and only
// needs room for its followers.
float reach_of_presence(Mote* self, World* w) {
  return self->level < TOP_LEVEL ? 1.3 * ring_radius(w, self->level)
                                 : 2 * ring_radius(w, TOP_LEVEL - 1);
}

// Presence is sprinkled over a disc, and comes to about 1 all over it. So it
// counts the motes nearby, and at a leader it counts the followers.
void emit(Mote* self, World* w) {
  float reach = reach_of_presence(self, w), area = PI * reach * reach;
  int drops = to_int(clamp(area / 20, 1, 200));
  for (int i = 0; i < drops; ++i) {
    Patch there =
        ahead(w, self, random_between(w, 0, 360), reach * sqrt(random(w)));
    deposit_at(w, presence(self->level), there, area / drops);
  }
  if (self->level == 0) return;
  deposit(w, attraction(self->level), self, 1);
  deposit(w, repulsion(self->level), self, 1);
}

// Repulsion fades faster with distance than attraction does, by a factor of e
// in every 2.1 cells. So their ratio tells how far off the nearest leader is,
// and a mote weighs them to balance at its ring's radius.
float distance_to_leader(Mote* self, World* w) {
  if (self->level == TOP_LEVEL) return 1000;
  float pull = field_at(w, attraction(self->level + 1), here(self));
  float push = field_at(w, repulsion(self->level + 1), here(self));
  return min(pull, push) > 1e-30 ? 2.1 * (log(pull) - log(push)) : 1000;
}

// In a ring, a mote only makes room along it.
Vec keep_to_ring(Mote* self, World* w, float beyond, Vec away) {
  float inward = angle_of(gradient(w, attraction(self->level + 1), here(self)));
  // The fields hold for the middle of the patch, and the smallest rings are
  // only a few patches wide.
  beyond -= dot(subtract(position(self), middle(here(self))), polar(inward, 1));
  float orbit = self->level % 2 == 0 ? param(orbit) : -param(orbit);
  Vec along = polar(inward + 90, 1);
  return add(polar(inward, clamp(beyond, -2, 2)),
             scale(along, orbit + dot(away, along)));
}

Vec away_from_peers(Mote* self, World* w) {
  Vec away = vec(0, 0);
  float first = random_between(w, 0, 60), reach = reach_of_presence(self, w);
  for (int k = 0; k < 6; ++k) {
    float peers = sniff(w, presence(self->level), self, first + 60 * k, reach);
    away = add(away, polar(heading(self) + first + 60 * k, -peers));
  }
  return scale(away, 1.5 / max(self->peers, 2));
}

// A mote goes by what it has sensed lately, and gives its new rank some time.
void change_level(Mote* self, World* w, int change) {
  self->level += change;
  self->peers = 0;
  self->followers = 4 * param(crowd);
}

void reconsider_level(Mote* self, World* w, bool is_led) {
  int level = self->level;
  float pace = 0.1 / pow(3, level);
  self->peers =
      mix(self->peers, field_at(w, presence(level), here(self)), pace);
  if (level > 0)
    self->followers = mix(self->followers,
                          field_at(w, presence(level - 1), here(self)), pace);

  // The smallest rings are packed the closest.
  float crowd = !is_led ? 1.5 : level == 0 ? 3.5 * param(crowd) : param(crowd);
  float quorum = level == 1 ? 2 * param(quorum) : param(quorum);
  if (level > 0 && self->followers < quorum) {
    change_level(self, w, -1);
  } else if (level < TOP_LEVEL && self->peers > crowd &&
             chance(w, param(ambition) * pace)) {
    change_level(self, w, 1);
  }
}

void mote_step(Mote* self, World* w) {
  float radius = ring_radius(w, self->level),
        leader = distance_to_leader(self, w);
  bool is_led = leader < radius + 30;
  Vec wish = away_from_peers(self, w);
  if (is_led) wish = keep_to_ring(self, w, leader - radius, wish);
  set_heading(w, self, angle_of(wish));
  // A leader goes slowly enough for its ring to keep up.
  forward(w, self, min(length(wish), 1) * param(speed) / pow(2.2, self->level));
  reconsider_level(self, w, is_led);
  emit(self, w);
}

void button_level_all(Mote* self, World* w) {
  change_level(self, w, -self->level);
}

Colour mote_colour(Mote* self, World* w) {
  return field_colour(w, presence(self->level), 1);
}

float measure_level_1(Mote* self, World* w) {
  return self->level == 1;
}

float measure_level_2(Mote* self, World* w) {
  return self->level == 2;
}
