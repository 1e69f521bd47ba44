#include "sim/membranes/engine/reshaper.hpp"

#include "base/error.hpp"
#include "sim/membranes/engine/transfer.hpp"

namespace myxo::membranes {

std::vector<LabelGrowth> Reshaper::count(const Tree& tree, std::size_t labels) {
  constexpr std::uint64_t word = sizeof(std::uint32_t);
  context_.budget().reserve({{&by_position_, tree.positions * word},
                             {&by_number_, tree.count * word * 2},
                             {&by_preorder_, (tree.count + 1) * word}});
  context_.clear(growths_, labels * sizeof(LabelGrowth));
  context_.launch_positions("count_copies", tree.positions, tree.count, tree.membranes, tree.charges,
                            selector_.kinds(), by_position_, by_number_, by_preorder_, growths_);
  auto growths = growths_.read<LabelGrowth>(labels);
  std::uint64_t membranes = 0;
  for (const LabelGrowth& growth : growths) membranes += growth.rows;
  if (membranes > most_membranes)
    throw Error::input({}, fmt::format("the system would have more than {} membranes", most_membranes));
  return growths;
}

std::vector<MemoryBudget::Need> Reshaper::needs(Tree& next, const Layout& layout) {
  return {{&next.membranes, layout.positions * sizeof(Membrane)},
          {&next.charges, layout.positions},
          {&origins_, layout.positions * sizeof(std::uint32_t)}};
}

void Reshaper::reshape(const Tree& old_tree, const Store& old_store, Tree& tree, Store& store) {
  scan_.run(by_position_, old_tree.positions);
  scan_.run(by_number_, 2 * old_tree.count);
  scan_.run(by_preorder_, old_tree.count + 1);
  tree.positions = store.layout.positions;
  context_.launch_positions("find_origins", tree.positions, store.layout.tiling.bound, old_store.tables,
                            store.tables, by_position_, origins_);
  context_.launch_tiles("copy_rows", store.layout.tiling, old_store.tables, old_store.columns,
                        old_store.storage, store.tables, store.columns, store.storage, origins_);
  context_.clear(deepest_, sizeof(std::uint32_t));
  context_.launch_positions("make_membranes", tree.positions, old_tree.count, old_tree.membranes,
                            old_tree.charges, old_store.tables, selector_.kinds(), selector_.choices(),
                            selector_.candidates(), by_position_, by_number_, by_preorder_, origins_,
                            store.tables, store.columns, store.storage, tree.membranes, tree.charges,
                            deepest_);
  tree.deepest = deepest_.read_one<std::uint32_t>();
  tree.count = 0;
  for (const Table& table : store.layout.tables) tree.count += table.rows;
}

}  // namespace myxo::membranes
