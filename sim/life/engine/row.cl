#include "sim/life/engine/block.cl"

// The inputs that a rule's circuit may read from one row. The compiler drops those that a rule does not use.
typedef struct {
  Block west, centre, east;
  Block ones, twos;  // The binary digits of west + centre + east.
} Row;

// `before` is the last word of the block to the west, and `after` the first of the block to the east.
FUNCTION Row row_of(uint before, Block centre, uint after) {
  Row row;
  row.west = make_uint4(bits_from(before, centre.w, 31), centre.x, centre.y, centre.z);
  row.centre = centre;
  row.east = make_uint4(centre.y, centre.z, centre.w, bits_from(centre.x, after, 1));
  row.ones = gate(0x96, row.west, centre, row.east);
  row.twos = gate(0xE8, row.west, centre, row.east);
  return row;
}
