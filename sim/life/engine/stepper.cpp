#include "sim/life/engine/stepper.hpp"

#include "sim/life/rules/circuit.hpp"

namespace myxo::life {
namespace {

// The tuned kernel takes this many rows in each pass of its loop.
constexpr int unrolled_rows = 6;

std::string statements_of(const Circuit& circuit) {
  std::string code;
  for (std::size_t i = 0; i < circuit.gates.size(); ++i) {
    const auto& [table, inputs] = circuit.gates[i];
    code +=
        fmt::format("  Block g{} = gate({:#04x}, {}, {}, {});\n", i, table, inputs[0], inputs[1], inputs[2]);
  }
  return code + fmt::format("  return g{};\n", circuit.gates.size() - 1);
}

// The kernel code that is generated for a rule, and how many generations the tuned kernel takes under it.
struct RuleCode {
  RuleCode(const Rule& rule, int registers) {
    const Circuit even = build_circuit(rule.shown_step(0));
    alternates = rule.shown_step(1) != rule.shown_step(0);
    const Circuit odd = alternates ? build_circuit(rule.shown_step(1)) : even;
    const int planes = planes_for(rule.states);
    code = fmt::format("#define STATES {}\n#define PLANES {}\n", rule.states, planes);
    code += "FUNCTION Block lives(Row above, Row middle, Row below, bool is_odd) {\n";
    if (alternates) code += "if (is_odd) {\n" + statements_of(odd) + "}\n";
    code += statements_of(even) + "}\n";

    // The tuned kernel takes as many generations as fit in a lane's registers. The number is even, so
    // that each stage always uses the same one of two alternating circuits. A large circuit is not limited by
    // memory, so the portable kernel is as fast for it.
    const bool is_large = std::max(even.gates.size(), odd.gates.size()) > 16;
    generations = is_large ? 0 : std::max(2, registers / 6 / (4 + planes) / 2 * 2);
  }

  Source source(Edges edges, int width, bool tuned) const {
    Source source("sim/life/engine/row.cl");
    source.append("rule", code).include("sim/life/engine/step.cl");
    if (!tuned || generations == 0) return source;
    const bool has_dead_edges = edges.x == Edge::dead || edges.y == Edge::dead;
    const int cut_word = edges.x == Edge::dead && width % block_cells != 0 ? width % 4 : -1;
    source.append("shape", fmt::format("#define GENERATIONS {}\n#define UNROLLED_ROWS {}\n"
                                       "#define HAS_DEAD_EDGES {:d}\n#define CUT_WORD {}\n",
                                       generations, unrolled_rows, has_dead_edges, cut_word));
    return source.include("sim/life/engine/step_pipeline.cl");
  }

  std::string code;
  bool alternates = false;
  int generations = 0;
};

// How many registers a lane is to use. Only NVIDIA's cards are known to have more than 128, and NVIDIA's
// OpenCL is quicker with fewer than all.
int registers_for(const DeviceInfo& info) {
  return info.vendor != pci_nvidia ? 128 : info.backend == "cuda" ? 255 : 200;
}

std::int64_t divided_up(std::int64_t whole, std::int64_t part) {
  return (whole + part - 1) / part;
}

}  // namespace

Source tuned_source(const Rule& rule, Edges edges, int width) {
  return RuleCode(rule, 255).source(edges, width, true);
}

Stepper::Stepper(Device& device, const Rule& rule, const Board& board, Engine engine) : device_(&device) {
  const DeviceInfo& info = device.info();
  const RuleCode generated(rule, registers_for(info));
  const bool tuned = (engine == Engine::for_cards || (engine == Engine::tuned && !info.is_cpu)) &&
                     info.local_memory > 0 && generated.generations > 0;
  const Program program = device.compile(generated.source(board.edges(), board.layout().width, tuned));
  join_ends_ = program.kernel("join_ends");
  step_ = program.kernel("step_cells");
  if (!tuned) return;
  tuned_ = program.kernel("step_in_registers");
  tuned_generations_ = generated.generations;
  alternates_ = generated.alternates;
}

void Stepper::launch_tuned(const Board& board, Buffer& next) const {
  // The bands are sized so that all warps run at once and finish together. The registers decide how many that
  // is, and each of a compute unit's four schedulers is to have the same number.
  const Layout layout = board.layout();
  const DeviceInfo& info = device_->info();
  const auto warps_a_unit =
      static_cast<std::int64_t>(info.items_at_once() / info.compute_units) / registers_for(info) / 4 * 4;
  const std::int64_t lanes = 30 * std::max<std::int64_t>(warps_a_unit, 1) * info.compute_units;
  const std::int64_t bands = std::max<std::int64_t>(1, lanes / (layout.blocks + 2));
  const int warm_up_rows = 2 * tuned_generations_;
  const auto rows = static_cast<int>(
      divided_up(divided_up(layout.height, bands) + warm_up_rows, unrolled_rows) * unrolled_rows -
      warm_up_rows);
  const std::int64_t warps = divided_up(divided_up(layout.height, rows) * (layout.blocks + 2), 30);
  const bool shuffles = info.backend == "cuda";
  tuned_.launch({.x = static_cast<std::size_t>(32 * warps), .group_x = shuffles ? 128U : 32U}, board.cells,
                next, layout, rows, LocalMemory::fixed(shuffles ? 0 : 128 * sizeof(std::uint32_t)));
}

void Stepper::step(Board& board, Buffer& spare, std::uint64_t generation, std::uint64_t count) const {
  // An unlimited queue of launches would exhaust host memory.
  constexpr int longest_queue = 512;
  const Layout layout = board.layout();
  const int rows = device_->info().is_cpu ? 32 : 8;
  for (int launches = 1; count > 0; ++launches) {
    if (layout.wraps_x != 0 && layout.width % block_cells != 0)
      join_ends_.launch(Range::line(layout.height), board.cells, layout);
    const bool uses_tuned = tuned_generations_ > 0 &&
                            count >= static_cast<std::uint64_t>(tuned_generations_) &&
                            (!alternates_ || generation % 2 == 0);
    if (uses_tuned) {
      launch_tuned(board, spare);
    } else {
      step_.launch(Range::line(layout.blocks * divided_up(layout.height, rows)), board.cells, spare, layout,
                   rows, static_cast<int>(generation % 2));
    }
    std::swap(board.cells, spare);
    generation += uses_tuned ? tuned_generations_ : 1;
    count -= uses_tuned ? tuned_generations_ : 1;
    if (launches % longest_queue == 0) device_->finish();
  }
}

}  // namespace myxo::life
