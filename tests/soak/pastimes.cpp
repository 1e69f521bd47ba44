// What the monkey does in each part of the window. The places are those of the usual layout, and if that
// changes, the soak fails for what it no longer reaches.

#include <algorithm>

#include "tests/soak/monkey.hpp"

namespace myxo::test::soak {

void Monkey::visit(bool is_brief) {
  is_brief_ = is_brief;
  std::vector pastimes{&Monkey::tweak,  &Monkey::draw, &Monkey::direct, &Monkey::measure,
                       &Monkey::record, &Monkey::edit, &Monkey::resize};
  if (!is_brief) pastimes.insert(pastimes.end(), {&Monkey::thrash, &Monkey::render});
  std::ranges::shuffle(pastimes, random_);
  // These may leave the scene, so they come last.
  if (!is_brief)
    pastimes.insert(pastimes.end(),
                    {&Monkey::save_and_reopen, &Monkey::browse, &Monkey::tweak, &Monkey::thrash});
  for (const auto pastime : pastimes) {
    // Mostly one pastime begins where the last left off, so that they meet in every combination.
    if (is_brief || below(3) == 0 || subject_.state().uses("typing")) subject_.escape();
    subject_.turn("panels", true, "Tab");
    subject_.turn("playing", below(3) > 0, "space");
    (this->*pastime)();
    subject_.check();
  }
}

void Monkey::tweak() {
  const Box rows = zone({14, 235}, {330, -80});
  const Box controls = zone({175, 235}, {320, -80});
  for (int round = 0; round < 2; ++round) {
    wheel(rows);
    fiddle(rows, 3);
    drag(controls, "1");
    // This may open a menu or a colour picker, which the next round meets.
    open_menu(controls);
    drag(controls, "1");
    click(controls);
    type_number();
  }
  if (!is_brief_) fiddle(zone({14, 110}, {330, 230}), 2);
}

void Monkey::draw() {
  const Box world = zone({345, 130}, {-1, -170});
  for (int round = 0; round < 3; ++round) {
    press(one_of("2 2 3 4 5 6 0"));
    drag(world, "1");
  }
  // In Life this makes a stamp, and elsewhere it is a bad file.
  press("ctrl+c ctrl+v " + one_of("t x"));
  click(world);
  press("1");
  fiddle(world, 3);
  press(one_of("ctrl+z comma g f"));
}

void Monkey::direct() {
  subject_.turn("timeline", true, "ctrl+t");
  const Box ruler = zone({490, -112}, {-30, -92});
  for (int round = 0; round < 2; ++round) {
    click(ruler);
    wheel(zone({345, 130}, {-320, -170}));
    press("k");
    click(zone({16, 160}, {26, -80}));
  }
  fiddle(zone({345, -150}, {-1, -28}), 4);
  if (!is_brief_) {
    open_menu(zone({640, -138}, {830, -118}));
    click(zone({640, -400}, {830, -118}));
  }
  // The first keys, and then the scrubber.
  drag(zone({490, -90}, {500, -45}), "1");
  drag(zone({360, -26}, {-20, -18}), "1");
}

void Monkey::measure() {
  subject_.turn("plots", true, "p");
  subject_.check();
  open_menu(zone({575, 25}, {592, 42}));
  fiddle(zone({665, 20}, {-10, 300}), 3);
  fiddle(zone({355, 15}, {650, 250}), 2);
}

void Monkey::record() {
  subject_.turn("recording", true, "v");
  subject_.check();
  fiddle(zone({345, 0}, {-1, -30}), 2);
  press("s");
  if (is_brief_ || below(3) > 0) press("v");
}

void Monkey::edit() {
  subject_.turn("editor", true, "ctrl+e");
  if (!subject_.check().uses("editor")) return;
  const Box text = zone({-250, 90}, {-30, 200});
  click(text);
  const bool is_sound = below(3) > 0;
  if (!is_sound) fiddle(text, 4);
  press("ctrl+End Return slash slash " + one_of("a b c"));
  if (is_brief_) return press("ctrl+e");
  press("ctrl+s");
  subject_.check();
  // Otherwise the next pastime meets the trial.
  if (is_sound) subject_.await([](const Diagnostics& now) { return !now.uses("trial"); }, 20);
  fiddle(zone({-340, 5}, {-1, 60}), below(3));
  if (below(3) > 0) press("ctrl+e");
}

void Monkey::resize() {
  const glm::ivec2 sizes[]{{1 + below(500), 1 + below(400)},
                           within({{480, 320}, is_brief_ ? Subject::usual_size : glm::ivec2(1500, 950)})};
  const int notches = is_brief_ || below(2) == 0 ? 0 : below(14);
  for (int notch = 0; notch < notches; ++notch) press("ctrl+equal");
  for (const glm::ivec2 size : sizes) {
    // The cursor must have somewhere to be.
    subject_.queue(subject_.window().resize_to(glm::max(size, 4)));
    subject_.check();
    fiddle(zone({0, 0}, {-1, -1}), 3);
  }
  for (int notch = 0; notch < notches; ++notch) press("ctrl+minus");
  if (!is_brief_ && below(4) == 0) {
    press("F11");
    subject_.check();
    press("F11");
    subject_.check();
  }
  subject_.queue(subject_.window().resize_to(Subject::usual_size));
}

void Monkey::thrash() {
  fiddle(zone({0, 0}, {-1, -1}), 12);
}

// What is opened may be a scene, a snapshot or a screenshot, or something that is none of them.
void Monkey::save_and_reopen() {
  const std::vector<Path> files = subject_.window().files();
  const Path file = files.empty() ? "missing.myxo" : files.at(below(static_cast<int>(files.size())));
  const bool is_snapshot = below(2) == 0;
  const std::string name = one_of("one two three") + (is_snapshot ? ".myxo" : ".toml");
  sandbox_.choose(below(2) == 0 ? file : Path(name), name);
  press(is_snapshot ? "ctrl+shift+s" : "ctrl+s");
  subject_.await([](const Diagnostics& now) { return !now.uses("dialog"); }, 10);
  open_menu(zone({560, 370}, {700, 410}));
  if (below(3) == 0) press(one_of("ctrl+o ctrl+o ctrl+o ctrl+shift+v"));
}

void Monkey::browse() {
  subject_.escape();
  if (below(3) == 0) {
    open_menu(zone({260, 52}, {322, 74}));
    return fiddle(zone({300, 90}, {590, 220}), 2);
  }
  open_menu(zone({30, 52}, {230, 74}));
  open_menu(zone({30, 92}, {860, 110}));
  const Box cards = zone({30, 125}, {850, 270});
  wheel(cards);
  click(cards);
}

void Monkey::render() {
  subject_.escape();
  open_menu(zone({160, -58}, {260, -44}));
  for (int choice = 0; choice < 3; ++choice) click(zone({140, -355}, {380, -165}));
  if (below(2) == 0) click(zone({30, -148}, {400, -134}));
}

}  // namespace myxo::test::soak
