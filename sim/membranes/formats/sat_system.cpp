// Builds a P system that solves SAT. Every cell divides once a step, and each daughter's charge is its value
// for the next variable. A clause whose first variable has been assigned, and that is not yet true, is one
// object. The object vanishes when a charge satisfies the clause, and becomes `fail` if its last variable
// does not. So a cell with a wrong assignment dissolves early.
#include "sim/membranes/formats/sat_system.hpp"

#include <algorithm>
#include <bit>

#include "sim/membranes/formats/system_builder.hpp"

namespace myxo::membranes {
namespace {

using Kind = Rule::Kind;

constexpr std::array values{Charge::plus, Charge::minus};
constexpr std::array charges{Charge::neutral, Charge::plus, Charge::minus};

class SatSystemBuilder {
 public:
  explicit SatSystemBuilder(const Formula& formula) : formula_(formula) {}

  System build() {
    // Dissolution is listed before division, so that a failed cell is not copied.
    for (const Charge charge : charges) change(Kind::dissolution, cell_, charge, fail_, {});
    for (int variable = 1; variable <= formula_.variables; ++variable) {
      divide(variable);
      for (const Charge value : values) read(variable, value);
    }
    for (std::size_t clause = 0; clause < formula_.clauses.size(); ++clause) follow(clause);
    if (formula_.variables == 0) evolve(cell_, Charge::neutral, object("read", 1), {check_});
    // The last failures dissolve during this step.
    const Object passed = object("passed");
    for (const Charge charge : charges) evolve(cell_, charge, check_, {passed});
    // Dissolved cells may leave any of the objects so far, and the skin clears them away.
    for (Object leftover = 0; leftover < builder_.system.objects.size(); ++leftover) {
      evolve(skin_, Charge::neutral, leftover, {});
    }
    answer(passed);

    std::vector<Object> start{object("read", 1)};
    if (formula_.variables > 0) start.push_back(object("choose", 1));
    if (std::ranges::any_of(formula_.clauses, [](const Clause& it) { return variables_of(it) == 0; })) {
      start.push_back(fail_);
    }
    builder_.system.start = {{no_parent, skin_, Charge::neutral, one_of_each({object("wait", 0)})},
                             {0, cell_, Charge::neutral, one_of_each(start)}};
    return std::move(builder_.system);
  }

 private:
  static std::uint64_t variables_of(const Clause& clause) { return clause.positive | clause.negated; }
  static int first_of(const Clause& clause) { return std::countr_zero(variables_of(clause)) + 1; }
  static int last_of(const Clause& clause) { return 64 - std::countl_zero(variables_of(clause)); }
  static bool is_always_true(const Clause& clause) { return (clause.positive & clause.negated) != 0; }

  static Multiset one_of_each(std::vector<Object> objects) {
    std::ranges::sort(objects);
    Multiset multiset;
    for (const Object it : objects) {
      if (multiset.empty() || multiset.back().object != it) multiset.push_back({it, 1});
    }
    return multiset;
  }

  Object object(const std::string& name) { return builder_.object(name); }
  Object object(std::string_view name, int index) { return object(fmt::format("{}{{{}}}", name, index)); }
  Object open_clause(std::size_t clause, int variable) {
    return object(fmt::format("clause{{{},{}}}", clause + 1, variable));
  }

  void evolve(Label label, Charge charge, Object from, const std::vector<Object>& to) {
    builder_.system.rules.push_back({Kind::evolution, label, charge, from, one_of_each(to)});
  }

  void change(Kind kind, Label label, Charge charge, Object from, Outcome first, Outcome second = {}) {
    builder_.system.rules.push_back({kind, label, charge, from, {}, {first, second}});
  }

  void divide(int variable) {
    const Object choose = object("choose", variable);
    const Object next = variable < formula_.variables ? object("choose", variable + 1) : no_object;
    for (const Charge charge : charges) {
      if ((charge == Charge::neutral) != (variable == 1)) continue;
      change(Kind::division, cell_, charge, choose, {Charge::plus, next}, {Charge::minus, next});
    }
  }

  // Adds what is left of a clause once `variable` has `value`.
  void add_remainder(std::vector<Object>& objects, std::size_t number, int variable, Charge value) {
    const Clause& clause = formula_.clauses[number];
    const std::uint64_t satisfying = value == Charge::plus ? clause.positive : clause.negated;
    if (((satisfying >> (variable - 1)) & 1) != 0) return;
    objects.push_back(variable == last_of(clause) ? fail_ : open_clause(number, variable + 1));
  }

  // Records the variable's value, and opens the clauses that begin with it.
  void read(int variable, Charge value) {
    std::vector<Object> products{object(value == Charge::plus ? "true" : "false", variable),
                                 variable < formula_.variables ? object("read", variable + 1) : check_};
    for (std::size_t number = 0; number < formula_.clauses.size(); ++number) {
      const Clause& clause = formula_.clauses[number];
      if (!is_always_true(clause) && first_of(clause) == variable) {
        add_remainder(products, number, variable, value);
      }
    }
    evolve(cell_, value, object("read", variable), products);
  }

  void follow(std::size_t number) {
    const Clause& clause = formula_.clauses[number];
    if (is_always_true(clause)) return;
    for (int variable = first_of(clause) + 1; variable <= last_of(clause); ++variable) {
      for (const Charge value : values) {
        std::vector<Object> products;
        add_remainder(products, number, variable, value);
        evolve(cell_, value, open_clause(number, variable), products);
      }
    }
  }

  // The first `yes` to leave changes the skin's charge, one step before its counter would send out `no`.
  void answer(Object passed) {
    const Object yes = object("yes");
    const Object no = object("no");
    for (const Charge charge : charges) {
      evolve(cell_, charge, passed, {object("solution"), yes});
      change(Kind::send_out, cell_, charge, yes, {Charge::plus, yes});
    }
    const int last = formula_.variables + 4;
    for (int step = 0; step <= last; ++step) {
      // Objects are numbered as they are first named, and the hash depends on those numbers. So two are never
      // named in the arguments of one call, whose order differs between compilers.
      const Object next = step < last ? object("wait", step + 1) : no;
      evolve(skin_, Charge::neutral, object("wait", step), {next});
    }
    change(Kind::send_out, skin_, Charge::neutral, yes, {Charge::plus, yes});
    change(Kind::send_out, skin_, Charge::neutral, no, {Charge::minus, no});
    for (const Object spare : {yes, no}) evolve(skin_, Charge::plus, spare, {});
  }

  const Formula& formula_;
  SystemBuilder builder_;
  Label skin_ = builder_.label("skin");
  Label cell_ = builder_.label("cell");
  Object fail_ = object("fail");
  Object check_ = object("check");
};

}  // namespace

System system_for(const Formula& formula) {
  return SatSystemBuilder(formula).build();
}

}  // namespace myxo::membranes
