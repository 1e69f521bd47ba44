#include "sim/life/engine/stamp.hpp"

namespace myxo::life {
namespace {

Board board_holding(Device& device, const Cells& cells) {
  const Box box{0, 0, cells.size().width, cells.size().height};
  device.require_memory("the stamp", std::array{Board::bytes_for(box, cells.planes())});
  Board board(device, {}, box, cells.planes());
  board.add(cells, 0, 0);
  return board;
}

}  // namespace

Stamp::Stamp(Device& device, Cells cells, int highest_state)
    : device_(&device),
      board_(board_holding(device, cells)),
      pattern_{.cells = std::move(cells), .highest_state = highest_state} {}

}  // namespace myxo::life
