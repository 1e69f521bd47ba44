#include "tests/soak/scenarios.hpp"

#include <algorithm>

namespace myxo::test::soak {

void Scenarios::visit(bool is_brief) {
  is_brief_ = is_brief;
  std::vector scenarios{&Scenarios::change_parameters,
                        &Scenarios::draw,
                        &Scenarios::edit_timeline,
                        &Scenarios::measure,
                        &Scenarios::record,
                        &Scenarios::edit,
                        &Scenarios::resize};
  if (!is_brief) scenarios.insert(scenarios.end(), {&Scenarios::act_anywhere, &Scenarios::render});
  std::ranges::shuffle(scenarios, input_.generator());
  // These may leave the scene, so they come last.
  if (!is_brief)
    scenarios.insert(scenarios.end(), {&Scenarios::save_and_reopen, &Scenarios::browse,
                                       &Scenarios::change_parameters, &Scenarios::act_anywhere});
  for (const auto scenario : scenarios) {
    // Most scenarios begin where the last one left off, so that they meet in every combination.
    if (is_brief || input_.below(3) == 0 || target_.state().uses("typing")) target_.escape();
    target_.set_part("panels", true, "Tab");
    target_.set_part("playing", input_.below(3) > 0, "space");
    (this->*scenario)();
    target_.sync();
  }
}

void Scenarios::change_parameters() {
  const Box rows = region({14, 235}, {330, -80});
  const Box controls = region({175, 235}, {320, -80});
  for (int round = 0; round < 2; ++round) {
    input_.wheel(rows);
    input_.anything(rows, 3);
    input_.drag(controls, "1");
    // This may open a menu or a colour picker, which the next round meets.
    input_.open_menu(controls);
    input_.drag(controls, "1");
    input_.click(controls);
    input_.type_number();
  }
  if (!is_brief_) input_.anything(region({14, 110}, {330, 230}), 2);
}

void Scenarios::draw() {
  const Box world = region({345, 130}, {-1, -170});
  for (int round = 0; round < 3; ++round) {
    input_.press(input_.one_of("2 2 3 4 5 6 0"));
    input_.drag(world, "1");
  }
  // In Life this makes a stamp, and in other worlds it tries to open a bad pattern.
  input_.press("ctrl+c ctrl+v " + input_.one_of("t x"));
  input_.click(world);
  input_.press("1");
  input_.anything(world, 3);
  input_.press(input_.one_of("ctrl+z ctrl+y comma g f"));
}

void Scenarios::edit_timeline() {
  target_.set_part("timeline", true, "ctrl+t");
  const Box ruler = region({490, -112}, {-30, -92});
  for (int round = 0; round < 2; ++round) {
    input_.click(ruler);
    input_.wheel(region({345, 130}, {-320, -170}));
    input_.press("k");
    input_.click(region({16, 160}, {26, -80}));
  }
  input_.anything(region({345, -150}, {-1, -28}), 4);
  if (!is_brief_) {
    input_.open_menu(region({640, -138}, {830, -118}));
    input_.click(region({640, -400}, {830, -118}));
  }
  // These drag the first keyframes, and then the scrubber.
  input_.drag(region({490, -90}, {500, -45}), "1");
  input_.drag(region({360, -26}, {-20, -18}), "1");
}

void Scenarios::measure() {
  target_.set_part("plots", true, "p");
  target_.sync();
  input_.open_menu(region({575, 25}, {592, 42}));
  input_.anything(region({665, 20}, {-10, 300}), 3);
  input_.anything(region({355, 15}, {650, 250}), 2);
}

void Scenarios::record() {
  target_.set_part("recording", true, "v");
  target_.sync();
  input_.anything(region({345, 0}, {-1, -30}), 2);
  input_.press("s");
  if (is_brief_ || input_.below(3) > 0) input_.press("v");
}

void Scenarios::edit() {
  target_.set_part("editor", true, "ctrl+e");
  if (!target_.sync().uses("editor")) return;
  const Box text = region({-250, 90}, {-30, 200});
  input_.click(text);
  const bool is_valid = input_.below(3) > 0;
  if (!is_valid) input_.anything(text, 4);
  input_.press("ctrl+End Return slash slash " + input_.one_of("a b c"));
  if (is_brief_) return input_.press("ctrl+e");
  input_.press("ctrl+s");
  target_.sync();
  // Broken text is not waited for, so the next scenario runs during its trial.
  if (is_valid) target_.await([](const Diagnostics& now) { return !now.uses("trial"); }, 20);
  input_.anything(region({-340, 5}, {-1, 60}), input_.below(3));
  if (input_.below(3) > 0) input_.press("ctrl+e");
}

void Scenarios::resize() {
  const glm::ivec2 sizes[]{
      {1 + input_.below(500), 1 + input_.below(400)},
      input_.within({{480, 320}, is_brief_ ? WindowUnderTest::usual_size : glm::ivec2(1500, 950)})};
  const int notches = is_brief_ || input_.below(2) == 0 ? 0 : input_.below(14);
  for (int notch = 0; notch < notches; ++notch) input_.press("ctrl+equal");
  for (const glm::ivec2 size : sizes) {
    // The cursor must have somewhere to be.
    target_.queue(target_.window().resize_to(glm::max(size, 4)));
    target_.sync();
    input_.anything(region({0, 0}, {-1, -1}), 3);
  }
  for (int notch = 0; notch < notches; ++notch) input_.press("ctrl+minus");
  if (!is_brief_ && input_.below(4) == 0) {
    input_.press("F11");
    target_.sync();
    input_.press("F11");
    target_.sync();
  }
  target_.queue(target_.window().resize_to(WindowUnderTest::usual_size));
}

void Scenarios::act_anywhere() {
  input_.anything(region({0, 0}, {-1, -1}), 12);
}

// The file that is opened may be a scene, a snapshot, a screenshot or none of those.
void Scenarios::save_and_reopen() {
  const std::vector<Path> files = target_.window().files();
  const Path file = files.empty() ? "missing.myxo" : files.at(input_.below(static_cast<int>(files.size())));
  const bool is_snapshot = input_.below(2) == 0;
  const std::string name = input_.one_of("one two three") + (is_snapshot ? ".myxo" : ".toml");
  sandbox_.choose(input_.below(2) == 0 ? file : Path(name), name);
  input_.press(is_snapshot ? "ctrl+shift+s" : "ctrl+s");
  target_.await([](const Diagnostics& now) { return !now.uses("dialog"); }, 10);
  input_.open_menu(region({560, 370}, {700, 410}));
  if (input_.below(3) == 0) input_.press(input_.one_of("ctrl+o ctrl+o ctrl+o ctrl+shift+v"));
}

void Scenarios::browse() {
  target_.escape();
  if (input_.below(3) == 0) {
    input_.open_menu(region({260, 52}, {322, 74}));
    return input_.anything(region({300, 90}, {590, 220}), 2);
  }
  input_.open_menu(region({30, 52}, {230, 74}));
  input_.open_menu(region({30, 92}, {860, 110}));
  const Box cards = region({30, 125}, {850, 270});
  input_.wheel(cards);
  input_.click(cards);
}

void Scenarios::render() {
  target_.escape();
  input_.open_menu(region({160, -58}, {260, -44}));
  for (int choice = 0; choice < 3; ++choice) input_.click(region({140, -355}, {380, -165}));
  if (input_.below(2) == 0) input_.click(region({30, -148}, {400, -134}));
}

}  // namespace myxo::test::soak
