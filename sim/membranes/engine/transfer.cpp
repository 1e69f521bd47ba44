#include "sim/membranes/engine/transfer.hpp"

#include <cstring>

#include "sim/membranes/engine/plan.hpp"

namespace myxo::membranes {
namespace {

// Counts change width by copying their first bytes, which needs little-endian order.
static_assert(std::endian::native == std::endian::little);

Layout layout_for(const Context& context, const System& system) {
  Layout layout{.tables = std::vector<Table>(system.labels.size())};
  std::vector<std::map<Object, ColumnSummary>> held(system.labels.size());
  for (const Compartment& membrane : system.start) {
    ++layout.tables[membrane.label].rows;
    for (const auto& [object, count] : membrane.contents) {
      ColumnSummary& summary = held[membrane.label][object];
      summary = {capped_sum(summary.total, count), summary.bits | count};
      check_total(summary.total, system, membrane.label, object);
    }
  }
  for (Label label = 0; label < held.size(); ++label) {
    layout.tables[label].first_column = layout.columns.size();
    layout.tables[label].columns = held[label].size();
    for (const auto& [object, summary] : held[label])
      layout.columns.push_back({.width = width_for(context, summary.bits), .object = object});
  }
  layout.arrange(context);
  return layout;
}

}  // namespace

std::vector<Membrane> shape_of(const Configuration& start) {
  std::vector<Membrane> shape(start.size(), {.size = 1});
  for (std::size_t number = start.size(); number-- > 1;)
    shape[start[number].parent].size += shape[number].size;
  std::vector<std::uint32_t> next_preorder(start.size(), 1);
  for (std::uint32_t number = 0; number < start.size(); ++number) {
    Membrane& membrane = shape[number];
    membrane.number = number;
    membrane.label = start[number].label;
    if (number == 0) continue;
    membrane.parent = start[number].parent;
    membrane.depth = shape[membrane.parent].depth + 1;
    membrane.preorder = next_preorder[membrane.parent];
    next_preorder[membrane.parent] += membrane.size;
    next_preorder[number] = membrane.preorder + 1;
  }
  return shape;
}

std::vector<std::uint32_t> write_tree(Context& context, const std::vector<Membrane>& shape,
                                      const std::vector<std::uint8_t>& charges, const Layout& layout,
                                      Tree& tree) {
  context.budget().reserve(
      {{&tree.membranes, layout.positions * sizeof(Membrane)}, {&tree.charges, layout.positions}});
  std::vector<Membrane> membranes;
  membranes.reserve(layout.positions);
  for (Label label = 0; label < layout.tables.size(); ++label) {
    const std::uint32_t end =
        label + 1 < layout.tables.size() ? layout.tables[label + 1].first : layout.positions;
    membranes.resize(end, {.label = label});
  }
  std::vector<std::uint32_t> rows(layout.tables.size());
  std::vector<std::uint32_t> positions(shape.size());
  std::ranges::transform(shape, positions.begin(), [&](const Membrane& membrane) {
    return layout.tables[membrane.label].first + rows[membrane.label]++;
  });
  std::vector<std::uint8_t> bits(layout.positions);
  for (Membrane membrane : shape) {
    membrane.origin = positions[membrane.number];
    membrane.parent = positions[membrane.parent];
    membranes[membrane.origin] = membrane;
    bits[membrane.origin] = bit_of(static_cast<Charge>(charges[membrane.number]));
    tree.deepest = std::max(tree.deepest, membrane.depth);
  }
  tree.positions = layout.positions;
  tree.count = shape.size();
  tree.skin = positions.front();
  tree.membranes.write(membranes);
  tree.charges.write(bits);
  return positions;
}

ComputationState initial_state(Context& context, const System& system) {
  ComputationState state;
  Tree& tree = state.tree;
  Store& store = state.store;
  store.adopt(context, layout_for(context, system));
  const Layout& layout = store.layout;
  context.budget().reserve({{&store.storage, layout.bytes},
                            {&tree.membranes, layout.positions * sizeof(Membrane)},
                            {&tree.charges, layout.positions}});
  std::vector<std::uint8_t> charges(system.start.size());
  std::ranges::transform(system.start, charges.begin(),
                         [](const Compartment& it) { return static_cast<std::uint8_t>(it.charge); });
  const std::vector<std::uint32_t> positions =
      write_tree(context, shape_of(system.start), charges, layout, tree);

  std::vector<std::byte> storage(layout.bytes);
  for (std::size_t number = 0; number < positions.size(); ++number) {
    const Compartment& compartment = system.start[number];
    const std::uint64_t row = positions[number] - layout.tables[compartment.label].first;
    for (const Item& item : compartment.contents) {
      const Column& column = layout.columns[layout.column_of(compartment.label, item.object)];
      std::memcpy(&storage[column.offset + (row * column.width)], &item.count, column.width);
    }
  }
  store.storage.write(storage);
  return state;
}

Configuration read_configuration(const Tree& tree, const Store& store) {
  const auto membranes = tree.membranes.read<Membrane>(tree.positions);
  const auto charges = tree.charges.read<std::uint8_t>(tree.positions);
  const auto storage = store.storage.read<std::byte>(store.layout.bytes);
  Configuration configuration(tree.count);
  for (const Table& table : store.layout.tables) {
    for (std::uint64_t row = 0; row < table.rows; ++row) {
      const Membrane& membrane = membranes[table.first + row];
      Compartment& compartment = configuration[membrane.number];
      compartment = {.parent = membrane.depth == 0 ? no_parent : membranes[membrane.parent].number,
                     .label = membrane.label,
                     .charge = static_cast<Charge>(std::countr_zero(charges[table.first + row]))};
      for (const Column& column :
           std::span(store.layout.columns).subspan(table.first_column, table.columns)) {
        Item item{column.object};
        std::memcpy(&item.count, &storage[column.offset + (row * column.width)], column.width);
        if (item.count > 0) compartment.contents.push_back(item);
      }
    }
  }
  return configuration;
}

}  // namespace myxo::membranes
