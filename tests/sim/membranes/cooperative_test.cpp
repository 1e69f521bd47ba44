// The steps of transition, probabilistic, stochastic and tissue systems.
#include <random>

#include "base/text.hpp"
#include "sim/membranes/cooperative/cooperative_computation.hpp"
#include "sim/membranes/formats/formats.hpp"
#include "sim/membranes/model/notation.hpp"
#include "tests/sim/membranes/samples.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

using namespace membranes;
using testing::ElementsAre;
using testing::HasSubstr;

MYXO_ON_EACH_DEVICE(CooperativeRules);

RunsOptions with_runs(std::size_t runs, double interval = 0) {
  RunsOptions options{.interval = interval};
  while (options.seeds.size() < runs) options.seeds.push_back(options.seeds.size() + 1);
  return options;
}

struct Running {
  Running(Device& device, const std::string& text, const RunsOptions& options = with_runs(1))
      : definition(parse_system(text, {"a.pli"})),
        computation(device, definition.system, definition.network, options) {}

  void step(std::uint64_t count) {
    const std::uint64_t end = computation.steps_done() + count;
    while (computation.steps_done() < end && !computation.halted())
      computation.advance(end - computation.steps_done(), carpet);
  }

  // Each membrane of the first run, as "label: objects".
  std::vector<std::string> membranes() {
    std::vector<std::string> texts;
    for (const Compartment& it : computation.configuration()) {
      texts.push_back(fmt::format("{}{}: {}", to_text(it.charge), definition.system.labels[it.label],
                                  to_text(definition.system, it.contents)));
    }
    return texts;
  }

  std::string environment() { return to_text(definition.system, computation.environment()); }

  // The first is the mean over the runs, and the second the standard deviation.
  std::vector<Measure> count(const std::string& pattern) {
    std::vector<ObjectMeasure> measures;
    add_measures(measures, pattern, definition.system, {});
    return computation.measures(measures);
  }
  double mean(const std::string& pattern) { return count(pattern).at(0).value; }
  double spread(const std::string& pattern) { return count(pattern).at(1).value; }

  Definition definition;
  CooperativeComputation computation;
  Carpet carpet{definition.system.rule_count()};
};

TEST_P(CooperativeRules, PrioritiesAreWeakAndProductsWaitForTheNextStep) {
  Running run(device(), in_model("transition", R"(@mu = []'1; @ms(1) = a*3, c;
    (2) [a --> y]'1; (1) [a*2 --> x]'1; (3) [c --> z]'1; [x, y --> w]'1; [w]'1 --> out []'1;)"));
  run.step(1);
  EXPECT_THAT(run.membranes(), ElementsAre("1: x, y, z"));
  run.step(10);
  EXPECT_EQ(run.computation.steps_done(), 3);
  EXPECT_EQ(run.environment(), "out");
}

// One run of so many blocks takes a launch for each phase, and many runs take one for each step.
TEST_P(CooperativeRules, ALargeSystemRunsAloneAsItDoesAmongRepeats) {
  for (const std::string& text :
       {in_model("transition", R"(@mu = [[]'2]'1; @ms(2) = t{0}, food*900;
         @ms(2) += a{i}*5 : 1 <= i <= 1500; [t{0} --> t{1}]'2; [t{1} --> @d]'2;
         [a{i}, food --> b{i}]'2 : 1 <= i <= 1500; [a{i}*2 --> c{i}]'2 : 1 <= i <= 1500;
         [c{i} --> a{i}]'1 : 1 <= i <= 1500;)"),
        in_model("probabilistic", R"(@mu = [[]'2]'1; @ms(2) = food*900; @ms(2) += a{i}*5 : 1 <= i <= 1500;
         [a{i}, food]'2 --> +[b{i}] :: 1 : 1 <= i <= 1500; [a{i}*2]'2 --> +[b{i}, food] :: 1 : 1 <= i <= 1500;
         +[b{i}]'2 --> [a{i}*3] :: 0.4 : 1 <= i <= 1500; +[b{i}]'2 --> [food] :: 0.6 : 1 <= i <= 1500;)")}) {
    Running alone(device(), text);
    Running repeated(device(), text, with_runs((8 * device().info().compute_units) + 1));
    const std::vector<std::string> start = alone.membranes();
    alone.step(3);
    repeated.step(3);
    EXPECT_EQ(alone.computation.steps_done(), 3);
    EXPECT_NE(alone.membranes(), start);
    EXPECT_EQ(alone.membranes(), repeated.membranes());
  }
}

TEST_P(CooperativeRules, DissolutionComesLastAndHandsOnObjectsAndChildren) {
  Running run(device(),
              in_model("transition", R"(@mu = [[[[]'4]'3]'2 []'5]'1; @ms(2) = a, k; @ms(3) = b; @ms(4) = c;
    [a --> x, @d]'2; [k []'3 --> [m]'3]'2; [b]'3 --> y; [c --> d]'4; [d]'4 --> e []'4;
    [x, y []'4 --> [f]'4]'1;)"));
  run.step(1);
  EXPECT_THAT(run.membranes(), ElementsAre("1: m, x, y", "4: d", "5: #"));
  EXPECT_EQ(run.computation.tree().count, 3);
  run.step(5);
  EXPECT_THAT(run.membranes(), ElementsAre("1: e, m", "4: f", "5: #"));
}

TEST_P(CooperativeRules, RulesWithoutPriorityShareAtRandom) {
  Running run(device(),
              in_model("transition", "@mu = [[]'2 []'2]'1; @ms(1) = a; [a --> b]'1; [a []'2 --> [c]'2]'1;"),
              with_runs(6000));
  run.step(1);
  EXPECT_NEAR(run.mean("b"), 1.0 / 3, 0.025);
  EXPECT_DOUBLE_EQ(run.mean("b + c"), 1);
}

// A step is legal if the rules that it reports could all have their objects, leave too few for any other
// rule, and account for every change. In these systems a label names one membrane.
void expect_legal_step(Running& run) {
  const System& system = run.definition.system;
  using Counts = std::map<std::pair<Label, Object>, std::int64_t>;
  const auto counts = [&] {
    Counts all;
    for (const Compartment& membrane : run.computation.configuration()) {
      for (const auto& [object, count] : membrane.contents) all[{membrane.label, object}] = count;
    }
    return all;
  };
  const auto change = [&](Counts& all, const CooperativeRule& rule, Multiset RulePart::* side,
                          std::int64_t times) {
    std::vector<RulePart> parts = rule.others;
    parts.push_back(rule.membrane);
    parts.emplace_back(rule.outside).address.label = system.start.front().label;
    for (const RulePart& part : parts) {
      for (const auto& [object, count] : part.*side)
        all[{part.address.label, object}] += times * static_cast<std::int64_t>(count);
    }
    std::erase_if(all, [](const auto& entry) { return entry.second == 0; });
    return std::ranges::none_of(all, [](const auto& entry) { return entry.second < 0; });
  };
  Counts left = counts();
  const bool had_halted = run.computation.halted();
  run.step(1);
  const std::vector<Firing> fired = had_halted ? std::vector<Firing>{} : run.computation.fired();
  ASSERT_EQ(fired.empty(), had_halted);
  for (const auto& [rule, times] : fired)
    ASSERT_TRUE(change(left, system.cooperative_rules[rule], &RulePart::takes, -times));
  for (const CooperativeRule& rule : system.cooperative_rules) {
    Counts trial = left;
    ASSERT_FALSE(change(trial, rule, &RulePart::takes, -1)) << to_text(system, rule);
  }
  for (const auto& [rule, times] : fired)
    change(left, system.cooperative_rules[rule], &RulePart::gives, times);
  ASSERT_EQ(left, counts());
}

std::string random_cooperative_system(const std::string& model, std::mt19937& random) {
  const auto objects = [&](int least) {
    std::string text = "#";
    for (int i = least + static_cast<int>(random() % 2); i > 0; --i) {
      const auto object = random() % 5;
      text += fmt::format(", o{}*{}", object, 1 + (random() % 4));
    }
    return text;
  };
  std::string text = "@mu = [[]'1 []'2 []'3]'0;";
  for (int label = 1; label <= 3; ++label)
    text += fmt::format("@ms({}) = o0*40, o1*17, o2*9, o3*60, o4;", label);
  for (int rule = 0; rule < 12; ++rule) {
    const auto own = 1 + (random() % 3);
    const std::array<std::string, 5> parts{objects(1), objects(0), objects(0), objects(1), objects(1)};
    if (model == "tissue_division") {
      text += fmt::format("[{}]'{} <--> [{}]'{};", parts[0], own, parts[1], 1 + (own % 3));
      continue;
    }
    const std::string left = fmt::format("{} [{}]'{} -->", parts[1], parts[0], own);
    text += model == "transition"
                ? fmt::format("{} {} {} [{}];", rule % 3 == 0 ? fmt::format("({})", rule % 2) : "", left,
                              parts[2], parts[3])
                : fmt::format("{0} {1} [{2}] :: 0.3; {0} [{3}] :: 0.7;", left, parts[2], parts[3], parts[4]);
  }
  return in_model(model, text);
}

TEST_P(CooperativeRules, EveryStepOfARandomSystemIsMaximalAndKeepsItsAccounts) {
  std::mt19937 random(5);
  int steps = 0;
  for (int round = 0; round < 30; ++round) {
    for (const char* model : {"transition", "probabilistic", "tissue_division"}) {
      const std::string text = random_cooperative_system(model, random);
      // Two pairs of rules may have one left side.
      if (error_from([&] { parse_system(text, {"a.pli"}); }).find("add up to") != std::string::npos) continue;
      Running run(device(), text);
      for (int step = 0; step < 5; ++step) ASSERT_NO_FATAL_FAILURE(expect_legal_step(run)) << text;
      steps += static_cast<int>(run.computation.steps_done());
    }
  }
  EXPECT_GT(steps, 300);
}

// With 94 a, the first two blocks each get 94 / (16 × 1/2), or 11 uses. One more goes to whichever comes
// first.
TEST_P(CooperativeRules, DcbaSharesObjectsInProportionAndThenAtRandom) {
  Running run(device(), in_model("probabilistic", R"(@mu = [[]'2]'1; @ms(2) = a*94, b*1000, d*1000, e*600;
    [a*4, b --> x]'2 :: 1; [a*4, d --> y]'2 :: 1; [e --> p]'2 :: 1; [e*2 --> q]'2 :: 1; -[a --> z]'2 :: 1;)"),
              with_runs(4000));
  run.step(1);
  EXPECT_DOUBLE_EQ(run.mean("x + y"), 23);
  EXPECT_NEAR(run.mean("x"), 11.5, 0.03);
  EXPECT_NEAR(run.spread("x"), 0.5, 0.01);
  EXPECT_EQ(run.mean("p"), 400);
  EXPECT_EQ(run.mean("q"), 100);
}

TEST_P(CooperativeRules, ABlockIsSplitByAMultinomialDrawAndAnimalsMoveBetweenEnvironments) {
  Running run(device(), in_model("probabilistic", R"(@mu = [[[]'1]'101,101 [[]'1]'102,102]'p; @ms(1) = x*1000;
    [x]'1,101 --> y +[]'1 :: 1; [x]'1,102 --> -[] :: 1;
    [[y]'101 []'102]'p --> [[]'101 [z]'102]'p :: 0.2; [[y]'101 --> [z]'101]'p :: 0.3; [y --> w]'101 :: 0.5;)"),
              with_runs(4000));
  run.step(2);
  EXPECT_THAT(run.membranes(), ElementsAre("p: #", HasSubstr("w*"), "+1: #", HasSubstr("102: z*"), "-1: #"));
  EXPECT_NEAR(run.mean("z in 102"), 200, 0.8);
  EXPECT_NEAR(run.spread("z in 102"), std::sqrt(160), 0.5);
  EXPECT_NEAR(run.spread("z in 101"), std::sqrt(210), 0.6);
  EXPECT_EQ(run.spread("z + w"), 0);
}

TEST_P(CooperativeRules, AStepThatCannotBeTakenLeavesTheLastWholeOne) {
  const auto expect_stop = [&](const std::string& text, std::uint64_t steps, const std::string& cause) {
    Running run(device(), text);
    EXPECT_THAT(error_from([&] { run.step(100); }),
                HasSubstr(fmt::format("after step {}: {}", steps, cause)));
    EXPECT_THAT(error_from([&] { run.step(1); }), HasSubstr(cause));
    Running unbroken(device(), text);
    unbroken.step(steps);
    EXPECT_EQ(run.computation.hash(), unbroken.computation.hash());
  };
  expect_stop(in_model("transition", "@mu = []'1; @ms(1) = a; [a --> a*2]'1;"), 62,
              "a count would reach 2^63");
  expect_stop(in_model("tissue_division", "@mu = [[a]'1]'0; @ms(0) = a; [a]'1 <--> [a*1000]'0;"), 6,
              "a count would");
  expect_stop(in_model("stochastic", "@mu = [a]'1; [a --> a*(2^61)]'1 :: 1;"), 4, "a count would");
  expect_stop(in_model("stochastic", "@mu = [a*(2^60)]'1; [a*3 --> b]'1 :: 1;"), 0,
              "the rates of the reactions");
  expect_stop(in_model("probabilistic",
                       "@mu = [[s]'2]'1; [s --> a, b]'2 :: 1; [a]'2 --> +[] :: 1; [b]'2 --> -[] :: 1;"),
              1, "rules that can be used in the next step would give the membrane 2 different charges");
}

// Molecules that arrive at rate 40 and each leave at rate 2 have a Poisson count, with mean 20 (1 - e^-2t).
TEST_P(CooperativeRules, ReactionsFollowTheMasterEquation) {
  Running run(device(), in_model("stochastic", R"(@mu = [[]'2]'1; @ms(1) = d*2, u*3, v*2;
    [# --> a]'2 :: 40; [a]'2 --> gone []'2 @ sc = 2; [d*2 --> pair]'1 :: 1.5; [u, v --> u, w]'1 :: 0.5;)"),
              with_runs(4000, 0.125));
  run.step(4);
  const double mean = 20 * (1 - std::exp(-1));
  EXPECT_NEAR(run.mean("a"), mean, 0.2);
  EXPECT_NEAR(run.spread("a"), std::sqrt(mean), 0.15);
  EXPECT_NEAR(run.mean("pair"), 1 - std::exp(-0.75), 0.03);
  EXPECT_NEAR(run.mean("v"), 2 * std::exp(-0.75), 0.04);
  EXPECT_EQ(run.count("a").at(2).value, 0.5);
}

TEST_P(CooperativeRules, WithoutAnIntervalAStepIsOneReaction) {
  Running run(device(), in_model("stochastic", "@mu = [[a*3]'2]'1; [a]'2 --> +[b] :: 2; +[b]'2 --> [] :: 4;"),
              with_runs(4000));
  run.step(100);
  EXPECT_EQ(run.computation.steps_done(), 6);
  EXPECT_NEAR(run.count("a").at(2).value, (1.0 / 6) + (1.0 / 4) + (1.0 / 2) + (3.0 / 4), 0.04);
}

TEST_P(CooperativeRules, CellsExchangeFirstAndOnlyIdleOnesDivide) {
  Running run(device(),
              in_model("tissue_psystems", R"(@mu = [[]'1 []'2]'0; @ms(0) = e; @ms(1) = a, s, k; @ms(2) = b*2;
    [s]'1 --> [t]'1 [u]'1; [a]'1 <--> [e*3]'0; [k]'1 <--> [b]'2; [t]'1 <--> [#]'0; [t]'0 <--> [k*2]'2;)"));
  run.step(1);
  EXPECT_THAT(run.membranes(), ElementsAre("0: #", "1: b, e*3, s", "2: b, k"));
  run.step(1);
  EXPECT_THAT(run.membranes(), ElementsAre("0: #", "1: b, e*3, t", "2: b, k", "1: b, e*3, u"));
  run.step(9);
  EXPECT_EQ(run.computation.steps_done(), 3);
  EXPECT_EQ(run.environment(), "a, t");
}

TEST_P(CooperativeRules, SeparationSharesOutObjectsByTheirAlphabets) {
  Running run(
      device(),
      in_model("TSCS",
               "@mu = [[]'1]'0; @ms1 = a, s; @ms2 = b; @ms(1) = a*2, b*3, c, s; [s]'1 --> []'1 []'1;"));
  run.step(5);
  EXPECT_THAT(run.membranes(), ElementsAre("0: #", "1: a*2", "1: b*3"));
}

TEST_P(CooperativeRules, AScarceObjectIsEquallyLikelyToReachEachOfManyCells) {
  Running run(
      device(),
      in_model("tissue_division", R"(@mu = [[]'1 []'2]'0; @ms(0) = won; @ms(1) = s{0}; @ms(2) = prize*2;
    [s{0}]'1 --> [s{1}] [t{1}]; [s{i}]'1 --> [s{i+1}] [t{i+1}] : 1 <= i < 5; [t{i}]'1 --> [t{i+1}] [t{i+1}] : 1 <= i < 5;
    [s{5}]'1 <--> [prize]'2; [t{5}]'1 <--> [prize]'2;)"),
      with_runs(1500));
  run.step(6);
  EXPECT_EQ(run.mean("prize in 1"), 2);
  // The two rules are equally likely to choose first, and then the second has enough cells for both prizes.
  EXPECT_NEAR(run.mean("s in 2"), 0.5, 0.05);
  EXPECT_EQ(run.computation.tree().count, 34);
}

TEST_P(CooperativeRules, ATissueThatOutgrowsItsMemoryStopsAtAWholeStep) {
  RunsOptions options = with_runs(1);
  options.memory = 100'000;
  Running run(device(), in_model("tissue_division", "@mu = [[a]'1]'0; [a]'1 --> [a] [a];"), options);
  EXPECT_THAT(error_from([&] { run.step(30); }), HasSubstr("its limit is 100.0 kB"));
  EXPECT_EQ(run.mean("a"), std::ldexp(1, static_cast<int>(run.computation.steps_done())));
}

TEST_P(CooperativeRules, ARunIsTheSameAloneAmongOthersInOtherBatchesAndAfterSaving) {
  for (const char* name : {"primes.pli", "valleys.pli", "clocks.pli", "trade.pli"}) {
    SCOPED_TRACE(name);
    Running together(device(), example(name), with_runs(3, 0.05));
    together.step(4);
    SavedState state;
    MemoryWriter writer(state);
    together.computation.save(writer);
    together.step(20);
    MemoryReader reader(state);
    CooperativeComputation restored(cpu_device(), together.definition.system, together.definition.network, {},
                                    &reader);
    while (restored.steps_done() < 24 && !restored.halted()) restored.advance(1, together.carpet);
    EXPECT_EQ(restored.hash(), together.computation.hash());
    Running alone(device(), example(name), with_runs(1, 0.05));
    alone.step(24);
    EXPECT_EQ(alone.membranes(), together.membranes());
  }
}

// The files of P-Lingua 5, which have a licence of their own. The figures are pLinguaCore's.
TEST_P(CooperativeRules, PublishedSystemsEndAsInTheirOwnSimulator) {
  const char* const folder = std::getenv("MYXO_PSYSTEMS");
  if (folder == nullptr) GTEST_SKIP() << "set MYXO_PSYSTEMS to the folder of these files";
  const auto read = [&](const char* name) { return read_bytes(Path(folder) / name, largest_system_file); };
  const auto expect_yes = [&](const std::string& text, std::uint64_t steps, std::uint32_t cells) {
    Running run(device(), text);
    run.step(100);
    EXPECT_EQ(run.computation.steps_done(), steps);
    EXPECT_EQ(run.mean("yes in environment"), 1);
    EXPECT_EQ(run.computation.tree().count, cells + 1);
  };
  expect_yes(read("sat_tissue_cell_division0.pli"), 57, 17);
  expect_yes(replace_all(replace_all(read("sat_tissue_cell_separation.pli"), "@ms(1) +=", "@ms1 +="),
                         "@ms(2) +=", "@ms2 +="),
             22, 18);

  Running squares(device(), read("transition.pli"), with_runs(4000));
  squares.step(100);
  EXPECT_NEAR(squares.mean("b"), 2, 0.1);
  const double variance = std::pow(squares.spread("b"), 2) * 3999 / 4000;
  EXPECT_NEAR(squares.mean("c in 4"), variance + std::pow(squares.mean("b"), 2), 1e-6);

  Running vultures(device(), read("bv_model_bwmc12.pli"), with_runs(100));
  vultures.step(42);
  const std::array<std::pair<double, double>, 7> ranges{{{15, 52},
                                                         {19'647, 20'548},
                                                         {3'617, 3'968},
                                                         {1'415, 1'592},
                                                         {1'522, 1'753},
                                                         {9'521, 10'637},
                                                         {189'878, 193'355}}};
  for (std::size_t species = 0; species < ranges.size(); ++species) {
    const auto [low, high] = ranges.at(species);
    EXPECT_NEAR(vultures.mean(fmt::format("X{{{},*}}", species + 1)), (low + high) / 2, (high - low) / 2);
  }

  Running food_chain(device(), read("tritrophic.pli"));
  food_chain.step(18);
  EXPECT_EQ(food_chain.mean("R{0} in 1"), 10);
  Running scavengers(device(), read("Avian_Scavengers.pli"));
  scavengers.step(20);
  EXPECT_EQ(scavengers.computation.steps_done(), 20);
}

}  // namespace
}  // namespace myxo::test
