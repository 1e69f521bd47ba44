// A world of agents, to and from its saved state. It passes through the computer's memory in pieces.

#include <algorithm>
#include <numeric>

#include "sim/agents/agent_world.hpp"
#include "sim/state.hpp"

namespace myxo::agents {
namespace {

constexpr std::size_t piece_bytes = std::size_t{1} << 22;
// Random numbers take the rest of a step's 64 bits for their stream.
constexpr std::uint64_t last_step = (std::uint64_t{1} << 48) - 1;
constexpr std::array body_words{"x", "y", "heading", "id"};
constexpr std::array kind_types{SectionType::uint32, SectionType::int32, SectionType::float32};
constexpr std::array plane_types{SectionType::float32, SectionType::int32, SectionType::uint8};

struct NamedPlane {
  std::string name;
  Plane plane;
  Buffer* buffer;
};

std::vector<NamedPlane> planes_of(const Model& model, Planes& ground) {
  const std::array buffers{&ground.fields, &ground.layers, &ground.walls};
  std::vector<NamedPlane> planes;
  for (const auto& [name, id] : model.planes())
    planes.push_back({"planes." + name, ground.plane(id), buffers.at(static_cast<int>(id.type))});
  for (const auto& [name, deposits] : model.fields) {
    if (deposits >= 0)
      planes.push_back({"deposits." + name, ground.deposit_plane(deposits), &ground.deposits});
  }
  return planes;
}

// Calls `visit` for each band of a plane's rows, with room for them as the device pads them, their place in
// the buffer, and the bytes of a row with and without its padding.
void for_each_band(const Plane& plane, const auto& visit) {
  const std::size_t element = plane.type == ElementType::uint8 ? 1 : 4;
  const std::size_t pitch = plane.pitch * element;
  const std::size_t height = plane.height;
  const std::size_t rows = std::min(height, piece_bytes / pitch);
  std::vector<std::byte> band(rows * pitch);
  for (std::size_t top = 0; top < height; top += rows) {
    visit(std::span(band).first(std::min(rows, height - top) * pitch),
          (plane.first * element) + (top * pitch), pitch, plane.width * element);
  }
}

void save_plane(StateWriter& writer, const NamedPlane& named) {
  const Plane& plane = named.plane;
  writer.begin(named.name, plane_types.at(static_cast<int>(plane.type)),
               std::uint64_t{1} * plane.width * plane.height);
  for_each_band(plane,
                [&](std::span<std::byte> band, std::size_t offset, std::size_t pitch, std::size_t row) {
                  plane.buffer->read_bytes(band, offset);
                  if (row == pitch) return writer.write(band);
                  for (std::size_t start = 0; start < band.size(); start += pitch)
                    writer.write(band.subspan(start, row));
                });
}

void restore_plane(StateReader& reader, const NamedPlane& named) {
  const Plane& plane = named.plane;
  const std::uint64_t cells = std::uint64_t{1} * plane.width * plane.height;
  reader.begin(named.name, plane_types.at(static_cast<int>(plane.type)), cells, cells);
  for_each_band(plane,
                [&](std::span<std::byte> band, std::size_t offset, std::size_t pitch, std::size_t row) {
                  for (std::size_t start = 0; start < band.size(); start += pitch)
                    reader.read(band.subspan(start, row));
                  reader.require(plane.type != ElementType::uint8 || std::ranges::max(band) <= std::byte{1},
                                 "a wall is neither 0 nor 1");
                  named.buffer->write_bytes(band, offset);
                });
}

// One word of every agent of a breed, as it lies in a spare buffer.
struct Column {
  std::string name;
  SectionType type;
  std::uint64_t limit;  // Every word is below it.
  Buffer* buffer;
  std::size_t first;
};

std::vector<Column> columns_of(const Breed& breed, Population& agents, Size world, std::size_t count) {
  const std::array<std::uint64_t, 4> limits{std::uint64_t{65536} * world.width,
                                            std::uint64_t{65536} * world.height, UINT64_MAX, most_agents};
  std::vector<Column> columns;
  columns.reserve(body_words.size() + breed.state.size());
  for (std::size_t i = 0; i < body_words.size(); ++i) {
    columns.push_back({fmt::format("breeds.{}.{}", breed.name, body_words.at(i)), SectionType::uint32,
                       limits.at(i), &agents.spare_bodies, i * count});
  }
  const std::vector<std::uint32_t> types = types_of(breed.state);
  for (std::size_t i = 0; i < types.size(); ++i) {
    columns.push_back({fmt::format("breeds.{}.state.{}", breed.name, breed.state[i].name),
                       kind_types.at(types[i]), UINT64_MAX, &agents.spare_state, i * count});
  }
  return columns;
}

// For a breed whose ids lie too far apart to have a bit each. A loaded table can have those, and so can a
// restored breed that has nearly died out.
void fill_columns_on_host(Population& population) {
  const HostAgents agents = population.read();
  const std::vector<std::size_t> order = agents.order_of_ids();
  const auto fill = [&](Buffer& columns, std::size_t words, const auto& word_of) {
    std::vector<std::uint32_t> column(order.size());
    for (std::size_t word = 0; word < words; ++word) {
      std::ranges::transform(order, column.begin(), [&](std::size_t slot) { return word_of(slot, word); });
      columns.write(column, word * order.size());
    }
  };
  fill(population.spare_bodies, body_words.size(), [&](std::size_t slot, std::size_t word) {
    return std::bit_cast<std::array<std::uint32_t, body_words.size()>>(agents.bodies[slot])[word];
  });
  fill(population.spare_state, population.words(),
       [&](std::size_t slot, std::size_t word) { return agents.state[(slot * population.words()) + word]; });
}

// Leaves the breed in its spare buffers, as columns in the order of the ids.
void fill_columns(Device& device, Population& agents) {
  const Buffer& taken = agents.taken_ids();
  const std::uint32_t length = (agents.id_limit() / 32) + 1;
  if (length > agents.taken_words()) return fill_columns_on_host(agents);
  KernelSet kernels(device.compile("sim/agents/engine/saved_state.cl"));
  Buffer taken_before;
  device.reserve(taken_before, sizeof(std::uint32_t) * length);
  kernels.launch_light("count_taken_ids", length, taken, taken_before, length);
  Scan(device).run(taken_before, length);
  kernels.launch_light("agents_to_columns", agents.count(), agents.bodies, agents.state, agents.count(),
                       agents.words(), taken, taken_before, agents.spare_bodies, agents.spare_state);
  device.finish();
}

void save_breed(StateWriter& writer, Device& device, const Breed& breed, Population& agents, Size world) {
  const std::uint32_t count = agents.count();
  if (count > 0) fill_columns(device, agents);
  std::vector<std::uint32_t> words;
  for (const Column& column : columns_of(breed, agents, world, count)) {
    writer.begin(column.name, column.type, count);
    for (std::size_t done = 0; done < count; done += words.size()) {
      words.resize(std::min(count - done, piece_bytes / sizeof(std::uint32_t)));
      column.buffer->read_bytes(std::as_writable_bytes(std::span(words)),
                                (column.first + done) * sizeof(std::uint32_t));
      writer.write(std::as_bytes(std::span(words)));
    }
  }
}

void restore_breed(StateReader& reader, Device& device, const Breed& breed, Population& agents, Size world,
                   std::uint32_t count) {
  agents.reserve(count);
  std::vector<std::uint32_t> words;
  std::uint32_t id_limit = 0;
  const std::vector<Column> columns = columns_of(breed, agents, world, count);
  for (const Column& column : columns) {
    reader.begin(column.name, column.type, count, count);
    for (std::size_t done = 0; done < count; done += words.size()) {
      words.resize(std::min(count - done, piece_bytes / sizeof(std::uint32_t)));
      reader.read(std::as_writable_bytes(std::span(words)));
      reader.require(std::ranges::max(words) < column.limit, column.name + " is out of range");
      if (&column == &columns[offsetof(Body, id) / sizeof(std::uint32_t)]) {
        reader.require(words.front() >= id_limit &&
                           std::ranges::adjacent_find(words, std::greater_equal{}) == words.end(),
                       column.name + " is out of order");
        id_limit = words.back() + 1;
      }
      column.buffer->write(words, column.first + done);
    }
  }
  KernelSet(device.compile("sim/agents/engine/saved_state.cl"))
      .launch_light("agents_from_columns", count, agents.bodies, agents.state, count, agents.words(),
                    agents.spare_bodies, agents.spare_state);
  agents.adopt(count, id_limit);
}

}  // namespace

void World::save(StateWriter& writer) {
  if (breakdown_) throw Error(*breakdown_);
  const Model& model = setup_.model;
  const Size size = ground.plan().size;
  writer.put("size", std::array<std::uint32_t, 2>{static_cast<std::uint32_t>(size.width),
                                                  static_cast<std::uint32_t>(size.height)});
  std::vector<std::uint32_t> counts(populations.size());
  std::ranges::transform(populations, counts.begin(), &Population::count);
  writer.put("counts", counts);
  writer.put_number("seed", seed_);
  writer.put_number("step", step_);
  writer.put_number("presses", presses_);
  writer.put_number("halted", halted_ ? 1 : 0);
  writer.put_number("halting",
                    globals.buffer().read_one<std::uint32_t>(GlobalWords(model).halt) != 0 ? 1 : 0);

  const std::vector<std::uint32_t> words = globals.words();
  const std::vector<std::uint32_t> types = types_of(model.globals);
  for (std::size_t i = 0; i < words.size(); ++i) {
    writer.begin("globals." + model.globals[i].name, kind_types.at(types[i]), 1);
    writer.write(std::as_bytes(std::span(words).subspan(i, 1)));
  }
  for (const NamedPlane& plane : planes_of(model, ground)) save_plane(writer, plane);
  for (std::size_t i = 0; i < counts.size(); ++i)
    save_breed(writer, setup_.device, model.breeds[i], populations[i], size);
}

void World::restore(StateReader& reader, const std::vector<std::uint32_t>& counts) {
  const Model& model = setup_.model;
  seed_ = reader.get_number("seed");
  step_ = reader.get_number("step", last_step);
  presses_ = reader.get_number("presses");
  halted_ = reader.get_number("halted", 1) != 0;
  std::vector<std::uint32_t> words(GlobalWords(model).halt + 1);
  words.back() = reader.get_number("halting", 1);

  const std::vector<std::uint32_t> types = types_of(model.globals);
  for (std::size_t i = 0; i < types.size(); ++i) {
    reader.begin("globals." + model.globals[i].name, kind_types.at(types[i]), 1, 1);
    reader.read(std::as_writable_bytes(std::span(words).subspan(i, 1)));
  }
  globals.set_words(words);
  read_parameters();
  for (const NamedPlane& plane : planes_of(model, ground)) restore_plane(reader, plane);
  if (tallier.tally(ground.plane({ElementType::uint8})).sum > 0) ground.walls_changed();
  for (std::size_t i = 0; i < counts.size(); ++i)
    restore_breed(reader, setup_.device, model.breeds[i], populations[i], ground.plan().size, counts[i]);
}

void AgentWorld::restore(StateReader& reader) {
  const auto sides = reader.get<std::vector<std::uint32_t>>("size", 2, 2);
  reader.require(
      std::ranges::min(sides) >= 1 && std::ranges::max(sides) <= parameters().at("world.size").high,
      "its size is out of range");
  const Size size{static_cast<int>(sides[0]), static_cast<int>(sides[1])};
  const std::size_t breeds = model_.breeds.size();
  const auto counts = reader.get<std::vector<std::uint32_t>>("counts", breeds, breeds);

  std::vector<std::uint64_t> sizes = model_.plan(size).buffer_sizes();
  for (std::size_t i = 0; i < breeds; ++i) {
    reader.require(counts[i] <= most_agents, "a breed has too many agents");
    std::ranges::copy(Population::buffer_sizes(counts[i], model_.breeds[i].state.size(), size),
                      std::back_inserter(sizes));
  }
  device_.require_memory(fmt::format("a world of {}", to_text(size)), sizes, world_bytes_);
  const std::uint64_t bytes = std::reduce(sizes.begin(), sizes.end());
  make_way_for(bytes);
  auto world = std::make_unique<World>(setup_, size);
  world->restore(reader, counts);

  world_ = std::move(world);
  world_bytes_ = bytes;
  show_starting_counts();
  look_.start_afresh();
}

}  // namespace myxo::agents
