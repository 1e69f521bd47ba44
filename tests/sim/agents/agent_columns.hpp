#pragma once

namespace myxo::test {

// The first columns of ScratchFolder::agents. A model's own state comes after them.
enum { id, x, y, heading };

}  // namespace myxo::test
