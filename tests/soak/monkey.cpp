// The monkey's hands. What it does with them is in pastimes.cpp.

#include "tests/soak/monkey.hpp"

namespace myxo::test::soak {
namespace {

// Every shortcut but those that quit, open, save or change the window's size, and the keys of a text field.
constexpr std::string_view any_key =
    "space space period period comma comma h Home ctrl+t k r n l f 0 1 2 3 4 5 6 bracketleft bracketright "
    "ctrl+z ctrl+c t x p shift+p g ctrl+e s v Tab Escape Escape F1 Return Delete BackSpace Left Right Up "
    "Down "
    "End ctrl+a ctrl+x ctrl+y shift+Home";
constexpr std::string_view any_number =
    "0 1 2 7 4,0 3,0,0 minus,1 0,period,5 1,e,9,9 1,e,minus,4,0 n,a,n i,n,f 9,x,5 1,x,1 b,3,slash,s,1 "
    "BackSpace";

}  // namespace

std::string Monkey::one_of(std::string_view words) {
  const auto all = split(words, ' ');
  return std::string(all.at(below(static_cast<int>(all.size()))));
}

void Monkey::click(const Box& box) {
  ++inputs_["clicks"];
  subject_.queue(subject_.window().move_to(within(box)) + " mousedown 1 mouseup 1");
}

void Monkey::open_menu(const Box& button) {
  click(button);
  subject_.check();
}

// Now and then a key or the wheel comes in the middle of it, or it strays out of its box.
void Monkey::drag(const Box& box, const std::string& button) {
  ++inputs_["drags"];
  const bool shifted = below(6) == 0;
  if (shifted) subject_.queue("keydown shift");
  subject_.queue(subject_.window().move_to(within(box)) + " mousedown " + button);
  for (int moves = 1 + below(3); moves > 0; --moves) {
    const Box& goal = below(8) == 0 ? zone({0, 0}, {-1, -1}) : box;
    subject_.queue(subject_.window().move_to(within(goal)) + " sleep 0.02");
    if (below(10) == 0) below(3) == 0 ? wheel(box) : press(one_of(any_key));
  }
  subject_.queue("mouseup " + button);
  if (shifted) subject_.queue("keyup shift");
}

void Monkey::wheel(const Box& box) {
  ++inputs_["turns of the wheel"];
  const int notches = 1 + below(below(5) == 0 ? 30 : 5);
  subject_.queue(subject_.window().move_to(within(box)));
  subject_.queue(fmt::format("click --repeat {} --delay 1 {}", notches, one_of("4 5")));
}

void Monkey::press(const std::string& keys) {
  inputs_["keys"] += static_cast<int>(split(keys, ' ').size());
  subject_.queue("key " + keys);
}

void Monkey::type_number() {
  press(replace_all(one_of(any_number), ",", " ") + " Return");
}

void Monkey::fiddle(const Box& box, int times) {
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
