#include "sim/agents/engine/fault_log.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace myxo::agents {
namespace {

const char* cause_of(unsigned kind) {
  switch (kind) {
    case fault_deposit_overflow:
      return "more than 2 million drops fell on one cell in one step";
    case fault_bad_angle:
      return "an angle is not a number, or is beyond a billion degrees";
    case fault_bad_distance:
      return "a distance is not a number, or is beyond 32,000 cells";
    case fault_bad_position:
      return "a position is not a number, or is beyond a billion cells";
    case fault_bad_limit:
      return "random_int needs a limit of at least 1";
    case fault_not_a_field:
      return "what was given as a field is not one";
    case fault_not_a_layer:
      return "what was given as a layer is not one";
    case fault_no_drop:
      return "this field takes no deposits, as the scene gives it no drop";
    case fault_bad_state:
      return "a rule left an agent's state infinite or not a number";
    case fault_bad_radius:
      return "a radius is not a number from 0 to 100,000";
    case fault_bad_amount:
      return "an amount is not a number, or is beyond a million";
    case fault_sum_overflow:
      return "more was added up than a sum can hold";
    case fault_no_agent:
      return "this is no agent that a loop or occupant has found";
    case fault_not_itself:
      return "an agent can hatch or die only itself; kill is for another";
    case fault_bad_birth_count:
      return "the number of births must be from 0 to 100,000";
    case fault_beyond_edge:
      return "nothing can sprout beyond the world's edge";
    case fault_bad_index:
      return "an index is outside its array, or is not a whole number";
    case fault_zero_divisor:
      return "something is divided by an int that is 0";
    case fault_fraction:
      return "a fraction is given to a variable that is an int, as the scene starts it with no decimal point";
    case fault_no_result:
      return "the function ends without returning a value";
    case fault_made_up_agent:
      return "an agent was replaced by another, or by one that is not in the world";
    case fault_bad_int:
      return "a word that takes an int is given a value that is not a number, or is beyond 2 billion";
    case fault_no_measure:
      return "the measure that is read here has no value, as it is infinite or not a number";
    default:
      return "a value is infinite or not a number";
  }
}

struct NoteWarning {
  unsigned flag;
  unsigned unless;  // A line that has this flag too gets no warning.
  const char* text;
};

// An agent whose trail fades ends by making tiny deposits, and that is no mistake. So a line gets a warning
// only if all of its deposits are lost.
constexpr auto note_warnings = std::to_array<NoteWarning>({
    {note_deposit_lost, note_deposit_kept,
     "deposits are rounded to 1/1024 of a drop, and all those of this line are so small that they are lost "
     "or changed by over a tenth. Deposit more drops, and make the field's drop smaller by the same factor."},
    {note_amount_lost, note_amount_kept,
     "amounts are rounded to 2^-24 (6e-8), and all those of this line are so small that they are lost or "
     "changed by over a tenth. Count in a smaller unit."},
    {note_jump_into_wall, 0,
     "this line puts agents inside a wall, as place and move_to do not look at walls. Ask is_wall first."},
    {note_sprout_in_wall, 0, "this line sprouts agents inside a wall. Ask is_wall first."},
    {note_hidden_nan, 0,
     "a word on this line is given a value that is not a number, such as 0.0 / 0.0 or sqrt(-1), and gives an "
     "ordinary result that hides it. Test for that case first."},
});

}  // namespace

bool Fault::is_undefined_value() const {
  constexpr std::array<unsigned, 7> types{fault_bad_value,   fault_zero_divisor, fault_no_measure,
                                          fault_bad_int,     fault_bad_angle,    fault_bad_distance,
                                          fault_bad_position};
  return std::ranges::count(types, kind) > 0;
}

Error Fault::explain(const Model& model) const {
  const std::string where = fmt::format("cell ({}, {}) in step {}", cell.x, cell.y, step);
  if (kind == fault_field_overflow) {
    return Error::failure(
        fmt::format("{} became infinite or not a number at {}", model.planes.fields()[subject].name, where),
        "Raise its evaporation or add less to it, and reset.");
  }
  const Rule& rule = model.rules.at(subject);
  // Which agent's share makes a sum overflow depends on the order in which the device happens to run them.
  const bool is_shared = kind == fault_deposit_overflow || kind == fault_sum_overflow;
  const std::string who = rule.breed == whole_world || is_shared ? fmt::format("step {}", step)
                          : rule.breed == patches
                              ? where
                              : fmt::format("{} {} at {}", model.breeds.at(rule.breed).name, id, where);
  return Error::input({model.text.file(), line > 0 ? line : rule.line},
                      fmt::format("{}, in {} for {}", cause_of(kind), rule.function, who));
}

FaultLog::FaultLog(Device& device, const Model& model, std::vector<std::string>& warnings)
    : model_(model),
      warnings_(warnings),
      handled_(std::ranges::count(model.text.code(), '\n') + 2),
      buffer_(device.buffer(sizeof(records_) + (sizeof(std::uint32_t) * handled_.size()))) {}

void FaultLog::warn(const Place& place, std::string_view text) {
  const std::string warning = prefix_for(place).append(text);
  if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(warning);
}

void FaultLog::read(unsigned excused) {
  const auto words = buffer_.read<std::uint32_t>(buffer_.size() / sizeof(std::uint32_t));
  std::memcpy(records_.data(), words.data(), sizeof(records_));
  const std::span notes = std::span(words).last(handled_.size());
  for (std::size_t line = 0; line < notes.size(); ++line) {
    handled_[line] |= notes[line] & excused;
    if ((notes[line] & ~handled_[line]) == 0) continue;
    for (const auto& [flag, unless, text] : note_warnings) {
      if ((notes[line] & ~handled_[line] & flag) == 0 || (notes[line] & unless) != 0) continue;
      warn({model_.text.file(), static_cast<int>(line)}, text);
    }
    handled_[line] = notes[line];
  }
}

std::optional<Fault> FaultLog::take_fault(int record) {
  if (!has_fault(record)) return std::nullopt;
  const FaultRecord found = std::exchange(records_.at(record), {});
  buffer_.write(std::vector<FaultRecord>(1), record);
  std::uint64_t details = 0;
  for (int bit = 0; bit < 64; ++bit)
    details |= static_cast<std::uint64_t>(found.keys_of_bits[bit] == found.key) << bit;
  return Fault{.kind = static_cast<unsigned>(details & 255),
               .line = static_cast<int>(details >> 8 & 0xFFFFFF),
               .subject = found.subject,
               .id = ~found.key,
               .cell = {details >> 32 & 0xFFFF, details >> 48},
               .step = found.step};
}

}  // namespace myxo::agents
