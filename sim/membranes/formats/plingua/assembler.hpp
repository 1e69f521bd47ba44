#pragma once

#include "sim/membranes/formats/plingua/evaluator.hpp"

namespace myxo::membranes::plingua {

// Carries out the statements that add to the system, and at the end checks that they fit together.
class Assembly {
 public:
  explicit Assembly(Evaluator& evaluator) : evaluator_(evaluator), system_(evaluator.builder.system) {}

  void add(Offset offset, const RuleForm& form);
  void add(Offset offset, const Structure& structure);
  void add(Offset offset, const Contents& contents);
  // `main` is where a missing @mu is reported.
  Definition finish(Offset main);

 private:
  // What the file has said of one label.
  struct Labelled {
    std::vector<std::uint32_t> membranes;
    // What @ms has given. It is handed out at the end, since it may come before the membranes do.
    std::vector<Item> items;
    std::optional<Offset> contents;
  };

  Labelled& labelled(Label label);
  void plant(Offset offset, const Structure& structure, std::uint32_t host);
  void hand_out_contents();
  void warn_of_idle_rules();
  void warn(Offset offset, const std::string& text);

  Evaluator& evaluator_;
  System& system_;
  std::vector<Labelled> labels_;
  std::vector<Offset> rule_offsets_;
  std::optional<Offset> structure_;
  std::optional<Offset> replaced_;  // The first @ms that dropped objects of a @mu.
  std::uint64_t repeats_ = 0;
  std::uint32_t first_repeat_ = 0;
  Offset first_repeat_offset_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace myxo::membranes::plingua
