// One generation of one block. The rule's own code comes before this file, and defines STATES, PLANES and
// `lives`, which says where the neighbourhood calls for a live cell.

typedef struct {
  Block planes[PLANES];
} States;

FUNCTION States states_at(GLOBAL const Block* cells, Layout layout, int column, int row) {
  States states;
  UNROLL
  for (int plane = 0; plane < PLANES; ++plane)
    states.planes[plane] = cells[block_index(layout, plane, column, row)];
  return states;
}

FUNCTION void store_states(GLOBAL Block* cells, Layout layout, int column, int row, States states) {
  UNROLL
  for (int plane = 0; plane < PLANES; ++plane)
    cells[block_index(layout, plane, column, row)] = states.planes[plane];
}

// A live cell that the rule does not keep starts to count, and is dead when the count would reach STATES - 1.
FUNCTION States next_states(States states, Row above, Row middle, Row below, bool is_odd) {
  Block alive = lives(above, middle, below, is_odd);
  Block dying = same_words(0), at_the_end = same_words(~0u);
  UNROLL
  for (int plane = 1; plane < PLANES; ++plane) {
    dying = dying | states.planes[plane];
    if (((STATES - 2) >> (plane - 1) & 1) != 0) at_the_end = at_the_end & states.planes[plane];
  }
  Block carry = dying | (states.planes[0] & ~alive);
  UNROLL
  for (int plane = 1; plane < PLANES; ++plane) {
    Block digit = states.planes[plane];
    states.planes[plane] = (digit ^ carry) & ~at_the_end;
    carry = carry & digit;
  }
  states.planes[0] = alive & ~dying;
  return states;
}
