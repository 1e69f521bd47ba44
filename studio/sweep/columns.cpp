#include "studio/sweep/columns.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/version.hpp"
#include "compute/tally.hpp"

namespace myxo {

std::string_view name_of(RunStatus status) {
  constexpr std::array names{"running", "done", "until", "halted", "fault"};
  return names.at(static_cast<std::size_t>(status));
}

SweepColumns::SweepColumns(const SweepPlan& plan, std::vector<std::string> measures, std::uint64_t model_hash,
                           std::uint64_t sweep_hash)
    : plan_(plan),
      measures_(std::move(measures)),
      row_end_("," + CsvRow().text(version()).text(in_hex(model_hash)).text(in_hex(sweep_hash)).cells()),
      running_row_end_(fmt::format(",{},{}", name_of(RunStatus::running), row_end_)) {}

std::string SweepColumns::header() const {
  const std::vector<std::string> last{"hash", "status", "message", "version", "model_hash", "sweep_hash"};
  std::vector<std::string> names{"run", "repeat", "seed"};
  // A breed's count is both a parameter and a measure, and no two columns may share a name.
  const auto add = [&](const std::string& name, const char* otherwise) {
    const bool is_taken =
        name == "step" || std::ranges::count(names, name) + std::ranges::count(last, name) > 0;
    names.push_back(is_taken ? otherwise + name : name);
  };
  for (const Axis& axis : plan_.axes()) {
    if (axis.name != "seed") add(axis.name, "set.");
  }
  names.emplace_back("step");
  for (const std::string& measure : measures_) add(measure, "measured.");
  names.insert(names.end(), last.begin(), last.end());

  CsvRow row;
  for (const std::string& name : names) row.text(name);
  return row.line();
}

CsvRow SweepColumns::identifying_cells(std::uint64_t run) const {
  CsvRow row = CsvRow().number(run).number(plan_.repeat_of(run)).number(plan_.seed_of(run));
  for (std::size_t axis = 0; axis < plan_.axes().size(); ++axis) {
    if (plan_.axes()[axis].name == "seed") continue;
    const Value& value = plan_.value_of(run, axis);
    if (const auto* number = std::get_if<double>(&value)) {
      row.number(*number);
    } else if (const auto* whole = std::get_if<std::int64_t>(&value)) {
      row.number(*whole);
    } else {
      row.text(to_text(value));
    }
  }
  return row;
}

std::string SweepColumns::row(std::uint64_t run, const SweepRow& values) const {
  CsvRow row = identifying_cells(run).number(values.step);
  for (const std::string& name : measures_) {
    const auto measure = std::ranges::find(values.measures, name, &Measure::name);
    row.number(measure != values.measures.end() ? measure->value : NAN);
  }
  row.text(values.hash ? in_hex(*values.hash) : "").text(name_of(values.status));
  return row.text(replace_all(values.message, "\n", " ")).cells() + row_end_ + "\n";
}

}  // namespace myxo
