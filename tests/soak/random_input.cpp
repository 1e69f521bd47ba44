#include "tests/soak/random_input.hpp"

namespace myxo::test::soak {
namespace {

// Every shortcut but those that quit, open, save or change the window's size, and the keys of a text field.
constexpr std::string_view any_key =
    "space space period period comma comma h Home ctrl+t k r n l f 0 1 2 3 4 5 6 bracketleft bracketright "
    "ctrl+z ctrl+y m c F5 ctrl+f ctrl+c t x p shift+p g ctrl+e s v Tab Escape Escape F1 Return Delete "
    "BackSpace Left Right Up "
    "Down "
    "End ctrl+a ctrl+x ctrl+y shift+Home";
constexpr std::string_view any_number =
    "0 1 2 7 4,0 3,0,0 minus,1 0,period,5 1,e,9,9 1,e,minus,4,0 n,a,n i,n,f 9,x,5 1,x,1 b,3,slash,s,1 "
    "BackSpace";

}  // namespace

std::string RandomInput::one_of(std::string_view words) {
  const auto all = split(words, ' ');
  return std::string(all.at(below(static_cast<int>(all.size()))));
}

void RandomInput::click(const window::Box& box) {
  ++inputs_["clicks"];
  target_.queue(target_.window().move_to(within(box)) + " mousedown 1 mouseup 1");
}

void RandomInput::open_menu(const window::Box& button) {
  click(button);
  target_.sync();
}

// Now and then a key or the wheel interrupts the drag, or the drag strays out of its box.
void RandomInput::drag(const window::Box& box, const std::string& button) {
  ++inputs_["drags"];
  const bool shifted = below(6) == 0;
  if (shifted) target_.queue("keydown shift");
  target_.queue(target_.window().move_to(within(box)) + " mousedown " + button);
  for (int moves = 1 + below(3); moves > 0; --moves) {
    const window::Box& goal = below(8) == 0 ? target_.region({0, 0}, {-1, -1}) : box;
    target_.queue(target_.window().move_to(within(goal)) + " sleep 0.02");
    if (below(10) == 0) below(3) == 0 ? wheel(box) : press(one_of(any_key));
  }
  target_.queue("mouseup " + button);
  if (shifted) target_.queue("keyup shift");
}

void RandomInput::wheel(const window::Box& box) {
  ++inputs_["turns of the wheel"];
  const int notches = 1 + below(below(5) == 0 ? 30 : 5);
  target_.queue(target_.window().move_to(within(box)));
  target_.queue(fmt::format("click --repeat {} --delay 1 {}", notches, one_of("4 5")));
}

void RandomInput::press(const std::string& keys) {
  inputs_["keys"] += static_cast<int>(split(keys, ' ').size());
  target_.queue("key " + keys);
}

void RandomInput::type_number() {
  press(replace_all(one_of(any_number), ",", " ") + " Return");
}

void RandomInput::anything(const window::Box& box, int times) {
  for (; times > 0; --times) {
    const int choice = below(10);
    if (choice < 4) {
      click(box);
      if (choice == 0) type_number();
    } else if (choice < 7) {
      drag(box, one_of("1 1 1 1 2 3"));
    } else if (choice < 8) {
      wheel(box);
    } else {
      press(one_of(any_key));
    }
  }
}

}  // namespace myxo::test::soak
