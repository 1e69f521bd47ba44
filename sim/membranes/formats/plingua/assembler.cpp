#include "sim/membranes/formats/plingua/assembler.hpp"

#include "sim/membranes/model/notation.hpp"

namespace myxo::membranes::plingua {

Assembler::LabelUse& Assembler::use_of(Label label) {
  if (label >= labels_.size()) labels_.resize(label + 1);
  return labels_[label];
}

void Assembler::add(Offset offset, const RuleForm& form) {
  if (const auto earlier = evaluator_.builder.add(make_rule(evaluator_, form))) {
    if (repeats_++ > 0) return;
    first_repeat_ = *earlier;
    first_repeat_offset_ = offset;
    return;
  }
  rule_offsets_.push_back(offset);
  if (system_.rules.size() > most_rules) {
    evaluator_.source.fail(offset, fmt::format("the system is past the limit of {} rules", most_rules));
  }
}

void Assembler::add(Offset offset, const Structure& structure) {
  const SourceFile& source = evaluator_.source;
  if (!structure.host) {
    if (structure_) {
      source.fail(offset, fmt::format("@mu has already been set, on line {}", source.place(*structure_).line),
                  "Add membranes with @mu(label) += []'h.");
    }
    structure_ = offset;
    add_tree(offset, structure, no_parent);
    return;
  }
  const Label label = evaluator_.label(*structure.host);
  // This is a copy, since the new membranes may have that label too.
  const std::vector<std::uint32_t> hosts = use_of(label).membranes;
  if (hosts.empty()) {
    source.fail(structure.host->offset,
                fmt::format("no membrane has the label {} yet", system_.labels[label]));
  }
  for (const std::uint32_t host : hosts) add_tree(offset, structure, host);
}

void Assembler::add_tree(Offset offset, const Structure& structure, std::uint32_t host) {
  const std::uint32_t first = system_.start.size();
  if (first + structure.membranes.size() > most_membranes) {
    evaluator_.source.fail(offset,
                           fmt::format("the system starts past the limit of {} membranes", most_membranes));
  }
  for (const auto& [parent, brackets] : structure.membranes) {
    const Label label = evaluator_.label(*brackets.label);
    use_of(label).membranes.push_back(system_.start.size());
    system_.start.push_back({parent == no_parent ? host : first + parent, label, brackets.charge,
                             evaluator_.multiset(brackets.inside)});
  }
}

void Assembler::add(Offset offset, const Contents& contents) {
  LabelUse& target = use_of(evaluator_.label(contents.label));
  if (!target.contents) target.contents = contents.label.offset;
  if (contents.replaces) {
    target.items.clear();
    evaluator_.count_work(offset, target.membranes.size());
    for (const std::uint32_t membrane : target.membranes) {
      Multiset& held = system_.start[membrane].contents;
      if (!held.empty() && !replaced_) replaced_ = offset;
      held.clear();
    }
  }
  const Multiset items = evaluator_.multiset(contents.multiset);
  target.items.insert(target.items.end(), items.begin(), items.end());
}

void Assembler::apply_contents() {
  for (Label label = 0; label < labels_.size(); ++label) {
    const auto& [membranes, items, offset] = labels_[label];
    if (!offset) continue;
    if (membranes.empty()) {
      evaluator_.source.fail(*offset, fmt::format("no membrane has the label {}", system_.labels[label]));
    }
    evaluator_.count_work(*offset, 4 * membranes.size() * items.size());
    for (const std::uint32_t membrane : membranes) {
      if (!membranes::add(system_.start[membrane].contents, items)) {
        evaluator_.source.fail(*offset, "a count in this membrane adds up to more than 2^64 - 1");
      }
    }
  }
}

void Assembler::warn(Offset offset, const std::string& text) {
  warnings_.push_back(prefix_for(evaluator_.source.place(offset)) + text);
}

// Only the first unused rule is reported for each reason, since a range may produce thousands.
void Assembler::warn_of_unused_rules() {
  bool warned_of_label = false;
  bool warned_of_skin = false;
  for (std::size_t number = 0; number < system_.rules.size(); ++number) {
    const Rule& rule = system_.rules[number];
    const auto warn_once = [&](bool& warned, std::string_view reason) {
      if (std::exchange(warned, true)) return;
      warn(rule_offsets_[number],
           fmt::format("the rule {} is never used, as {}", to_text(system_, rule), reason));
    };
    const std::vector<std::uint32_t>& membranes = use_of(rule.label).membranes;
    const bool suits_skin = rule.kind == Rule::Kind::evolution || rule.kind == Rule::Kind::send_out;
    if (membranes.empty()) {
      warn_once(warned_of_label, "no membrane has its label");
    } else if (membranes.back() == 0 && !suits_skin) {
      warn_once(warned_of_skin, "the skin neither divides, dissolves nor takes objects in");
    }
  }
}

Definition Assembler::finish(Offset main) {
  if (!structure_) {
    evaluator_.source.fail(main, "the system has no membranes, as main never sets @mu",
                           "Add a statement such as @mu = [[]'2]'1;");
  }
  apply_contents();
  if (replaced_) warn(*replaced_, "this replaces objects that @mu put in the membrane. Use += to keep them.");
  if (repeats_ > 0) warn(first_repeat_offset_, evaluator_.builder.repeats(first_repeat_, repeats_));
  warn_of_unused_rules();
  return {std::move(system_), {}, std::move(warnings_)};
}

}  // namespace myxo::membranes::plingua
