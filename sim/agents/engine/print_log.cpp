#include "sim/agents/engine/print_log.hpp"

#include <bit>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

constexpr std::size_t heading_words = 1 + listed_printers;

// Takes one record for each number in the value.
std::string printed_value(const Type* type, std::span<const PrintRecord>& records) {
  if (type->is_compound()) {
    std::vector<std::string> parts(type->part_count());
    for (int i = 0; i < type->part_count(); ++i) parts[i] = printed_value(type->part(i), records);
    return type->kind == Type::Kind::array ? "[" + join(parts, ", ") + "]" : "(" + join(parts, ", ") + ")";
  }
  if (records.empty()) return "...";
  const int bits = std::exchange(records, records.subspan(1)).front().bits;
  if (type == types::real) return fmt::format("{}", std::bit_cast<float>(bits));
  if (type == types::boolean) return bits != 0 ? "true" : "false";
  if (type->kind == Type::Kind::agent_id)
    return bits == 0 ? "nobody" : fmt::format("{} {}", type->name, bits - 1);
  return bits >= 0 && bits < std::ssize(type->choices) ? type->choices[bits] : std::to_string(bits);
}

// A print begins with a record of its own, so that one with only text is seen too.
std::string printed_text(const Message& message, std::span<const PrintRecord>& records) {
  records = records.subspan(1);
  std::vector<std::string> parts;
  for (const MessagePiece& piece : message)
    parts.push_back(piece.type != nullptr ? printed_value(piece.type, records) : piece.text);
  return join(parts, " ");
}

}  // namespace

void PrintLog::prepare() {
  if (lines_ >= most_lines) return;
  context_.device.reserve(
      buffer_, (sizeof(std::uint32_t) * heading_words) + (sizeof(PrintRecord) * most_print_records));
  buffer_.write(std::vector<std::uint32_t>(heading_words));
}

void PrintLog::add(const std::string& line) {
  if (lines_ >= most_lines) return;
  context_.printed.push_back(line);
  if (++lines_ < most_lines) return;
  context_.printed.push_back(fmt::format(
      "That makes {} printed lines, so there will be no more until a reset.", grouped(most_lines)));
  buffer_ = {};
}

void PrintLog::collect(RuleId rule, std::uint64_t step, Size world) {
  if (buffer_.empty()) return;
  const auto heading = buffer_.read<std::uint32_t>(heading_words);
  std::vector<PrintRecord> records(std::min<std::size_t>(heading.front(), most_print_records));
  buffer_.read_bytes(std::as_writable_bytes(std::span(records)), sizeof(std::uint32_t) * heading_words);
  const auto order = [](const PrintRecord& it) { return std::pair{it.id, it.serial}; };
  std::ranges::sort(records, {}, order);
  // A patch's colour is worked out once for each pixel.
  records.erase(std::ranges::unique(records, {}, order).begin(), records.end());
  const bool has_others = heading.back() != 0;
  std::erase_if(records, [&](const PrintRecord& it) { return has_others && it.id >= ~heading.back(); });

  const Model& model = context_.model;
  const int owner = model.rules[rule].breed;
  for (auto first = records.begin(), end = first; first != records.end(); first = end) {
    const unsigned id = first->id;
    end = std::find_if(first, records.end(), [&](const PrintRecord& it) { return it.id != id; });
    const std::string who = owner == whole_world ? ""
                            : owner == patches   ? ", patch " + world.place_of(id)
                                                 : fmt::format(", {} {}", model.breeds[owner].name, id);
    for (std::span<const PrintRecord> left(first, end); !left.empty();) {
      const Site& site = context_.compiled[rule].sites.at(left.front().site);
      add(fmt::format("step {}{}: {}", step, who, printed_text(model.code->messages.at(site.subject), left)));
    }
  }
  if (heading.front() > most_print_records)
    add(fmt::format("step {}: some printed lines were lost, as there were too many", step));
  if (has_others)
    add(fmt::format("step {}: others printed too, and only the first {} are shown", step,
                    listed_printers - 1));
}

}  // namespace myxo::agents
