// Every moth runs this in every step, all at once.
// The manual's docs/reference/rules.md lists the words that a rule can use.
void moth_step(Moth* self, World* w) {
  // Smell 5 cells ahead, 45 degrees to each side.
  float left = sniff(w, scent, self, 45, 5);
  float right = sniff(w, scent, self, -45, 5);

  // A positive turn is to the left.
  // Swap `left` and `right`, and the moths shun one another.
  turn(w, self, param(swerve) * sign(left - right));
  turn(w, self, random_between(w, -param(wander), param(wander)));

  // Turn back at a wall.
  if (!forward(w, self, 1)) turn(w, self, 180);
  deposit(w, scent, self, 1);
}
