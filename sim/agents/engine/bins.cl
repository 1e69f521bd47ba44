// One buffer tells where a breed's agents are. It begins with the start of each bin and the end of the last,
// which hold if the breed has been sorted. If it has been chained, there follow a head for each bin and a
// link for each agent. Each of those is 1 more than the slot of the bin's next agent, or 0 if there is none.

#include "sim/agents/engine/body.cl"

FUNCTION uint bin_of(Cell cell, Bins bins) {
  return (((uint)Z_OF(cell) >> bins.shift) * bins.down + ((uint)cell.y >> bins.shift)) * bins.across +
         ((uint)cell.x >> bins.shift);
}

FUNCTION size_t first_head(Bins bins) {
  return (size_t)bins.across * bins.down * (IN_3D ? bins.deep : 1) + 1;
}

FUNCTION size_t first_link(Bins bins) {
  return 2 * first_head(bins) - 1;
}
