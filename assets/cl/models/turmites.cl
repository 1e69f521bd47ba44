// A turmite turns left or right by the colour of its patch, gives the patch
// the next colour, and steps on. Its rule is a string with an L or an R for
// each colour. Langton's ant is LR.

// A string is written as the lengths of its runs, of Ls and Rs by turns:
// LLRRRL is 231.
int runs_of_rule(World* w) {
  if (param(rule) == rule_lr) return 11;
  if (param(rule) == rule_lrl) return 111;
  if (param(rule) == rule_llrr) return 22;
  if (param(rule) == rule_lrrrrrllr) return 1521;
  if (param(rule) == rule_llrrrlrlrllr) return 23111121;
  if (param(rule) == rule_llrrrlrrrlll) return 23133;
  return param(own_runs);
}

int colour_count(World* w) {
  int count = 0;
  for (int runs = runs_of_rule(w); runs > 0; runs /= 10) count += runs % 10;
  return count;
}

// A patch counts its visits, so turmites that meet on it need not take turns.
int colour_at(World* w, Patch where) {
  return (unsigned)layer_at(w, visits, where) % colour_count(w);
}

// The first run is of Ls, so the letter is an L if an even number of runs end
// before it.
bool turns_left(World* w, int colour) {
  bool left = true;
  int start = colour_count(w);
  for (int runs = runs_of_rule(w); runs >= 10; runs /= 10) {
    start -= runs % 10;
    if (start <= colour) left = !left;
  }
  return left;
}

// They stand evenly round a circle, and one alone stands in the middle.
void turmite_setup(Turmite* self, World* w) {
  float bearing = 360.0 * id(self) / population(w);
  float out = population(w) == 1
                  ? 0
                  : param(spread) * min(world_width(w), world_height(w));
  Vec way = polar(bearing, out);
  move_to(w, self,
          patch(world_width(w) / 2 + to_int(way.x),
                world_height(w) / 2 + to_int(way.y)));
  set_heading(w, self, 180 + 90 * floor(bearing / 90));
}

void turmite_step(Turmite* self, World* w) {
  turn(w, self, turns_left(w, colour_at(w, here(self))) ? 90 : -90);
  add_to_layer(w, visits, here(self), 1);
  if (!forward(w, self, 1)) turn(w, self, 180);
}

void button_wipe(Patch self, World* w) {
  set_layer(w, visits, 0);
}

Colour patch_colour(Patch self, World* w) {
  if (layer_at(w, visits, self) == 0) return rgb(0.002, 0.002, 0.004);
  float share = (float)colour_at(w, self) / max(colour_count(w) - 1, 1);
  Colour low =
      blend(rgb(0.01, 0.02, 0.12), rgb(0.02, 0.3, 0.42), min(2 * share, 1));
  return blend(low, rgb(1.3, 0.6, 0.12), pow(max(2 * share - 1, 0), 2));
}
