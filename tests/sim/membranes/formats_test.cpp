#include "sim/membranes/formats/formats.hpp"

#include "base/text.hpp"
#include "sim/membranes/model/notation.hpp"
#include "tests/sim/membranes/samples.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

using namespace membranes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

constexpr const char* version_5 = "@include \"membrane_division_model.pli\"\n";

Lines rules_of(const System& system) {
  Lines lines;
  for (const Rule& rule : system.rules) lines.push_back(to_text(system, rule));
  return lines;
}

Lines rules_of(const std::string& statements, const std::string& before = {}) {
  return rules_of(parse_system(in_main(statements, before), {"a.pli"}).system);
}

// For each membrane: its parent, label, charge and contents.
Lines start_of(const System& system) {
  Lines lines;
  for (const Compartment& it : system.start) {
    lines.push_back(fmt::format("{} {}[{}]'{}", static_cast<int>(it.parent), to_text(it.charge),
                                to_text(system, it.contents), system.labels[it.label]));
  }
  return lines;
}

std::string value_of(const std::string& expression, const std::string& before = {}) {
  const std::string rule = rules_of("[a --> x{" + expression + "}]'1;", before).at(0);
  return rule.substr(9, rule.find('}') - 9);
}

TEST(Notation, NamesAreInTheOrderOfTheirNumbers) {
  const System system{{"c{18}", "c{2}", "a"}};
  EXPECT_EQ(to_text(system, Multiset{{0, 1}, {1, 1}, {2, 3}}), "a*3, c{2}, c{18}");
  EXPECT_EQ(to_text(system, Multiset{}), "#");
}

TEST(Notation, AddingSumsCountsAndRefusesToWrap) {
  Multiset multiset{{1, 5}};
  ASSERT_TRUE(add(multiset, {{3, 1}, {1, 2}, {2, 0}, {0, 4}, {3, 1}}));
  EXPECT_EQ(multiset, (Multiset{{0, 4}, {1, 7}, {3, 2}}));
  EXPECT_FALSE(add(multiset, {{0, 1}, {1, UINT64_MAX - 6}}));
  EXPECT_EQ(multiset, (Multiset{{0, 4}, {1, 7}, {3, 2}}));
}

TEST(SystemFiles, AreKnownByTheirExtensions) {
  for (const char* name : {"a.pli", "A.PLI", "a.Bin", "a.b.cnf"}) EXPECT_TRUE(is_system_file(name)) << name;
  for (const char* name : {"a.rle", "pli", "a.cnf.txt"}) EXPECT_FALSE(is_system_file(name)) << name;
}

TEST(PLingua, EverySpellingOfARuleGivesItsKindAndPrintsAsOneThatReadsBack) {
  const std::vector<std::pair<std::string, std::string>> spellings{
      {"+[a --> c, b*2, b, d*0]'2", "+[a --> b*3, c]'2"},
      {"[a --> ]'2", "[a --> #]'2"},
      {"-[a]'2 --> -[b, c]", "-[a --> b, c]'2"},
      {"[a]'2 --> +[c, b*2]'2", "[a]'2 --> +[b*2, c]"},
      {"+[a]'2 --> # [b]", "+[a]'2 --> [b]"},
      {"[a]'2 --> []'2", "[a --> #]'2"},
      {"a-[]'2 --> +[b]'2", "a -[]'2 --> +[b]"},
      {"+[]'2 a -> []", "a +[]'2 --> [#]"},
      {"+[a]'2 --> []b", "+[a]'2 --> b []"},
      {"[a*1]'2 --> b-[]'{1+1}", "[a]'2 --> b -[]"},
      {"[a]'2 --> +[]", "[a]'2 --> # +[]"},
      {"[a]'2 --> [] #", "[a]'2 --> # []"},
      {"+[a]'2 --> b", "+[a]'2 --> b"},
      {"+[a --> b, @d]'2", "+[a]'2 --> b"},
      {"[a --> #, @D]'2", "[a]'2 --> #"},
      {"[a]'2 -->", "[a]'2 --> #"},
      {"+[a{-1}]'2 --> [b]-[]'2", "+[a{-1}]'2 --> [b] -[#]"},
      {"[a --> b]'{1,2}", "[a --> b]'{1,2}"},
      {"[a --> b]'cell{3}", "[a --> b]'cell{3}"}};
  for (const auto& [typed, printed] : spellings) {
    EXPECT_THAT(rules_of(typed + ";"), ElementsAre(printed)) << typed;
    EXPECT_THAT(rules_of(printed + ";"), ElementsAre(printed));
  }
}

TEST(PLingua, TheRightmostRangeIsTheOutermostLoop) {
  EXPECT_THAT(rules_of("[a{i,j} --> #]'1 : i <> 2, j =< i <= 3, 0 < j < 3;"),
              ElementsAre("[a{1,1} --> #]'1", "[a{3,1} --> #]'1", "[a{3,2} --> #]'1"));
  EXPECT_THAT(rules_of("{ [a{i} --> #]'1; [b{i} --> #]'1; } : 1 <= i <= 5/2; [c --> #]'1 : 2 <= i <= 1;"),
              ElementsAre("[a{1} --> #]'1", "[b{1} --> #]'1", "[a{2} --> #]'1", "[b{2} --> #]'1"));
}

TEST(PLingua, ArithmeticIsInDoubles) {
  const std::vector<std::pair<std::string, std::string>> values{
      {"1+2*3-4-5", "-2"},   {"7/2*2", "7"},
      {"-7//2", "-3"},       {"-7%4", "-3"},
      {"2^3^2", "64"},       {"2*3^2", "18"},
      {"-2^2", "4"},         {"@log 8^2", "9"},
      {"@ceil @log 9", "4"}, {"@floor -.5", "-1"},
      {"@round 2.5", "3"},   {"@round(-2.5)", "-2"},
      {"1.5e2", "150"},      {"2^53", "9007199254740992"}};
  for (const auto& [expression, value] : values) EXPECT_EQ(value_of(expression), value) << expression;
}

TEST(PLingua, Version5HasTheOperatorsOfC) {
  EXPECT_EQ(value_of("6 ^ 1 + 2", version_5), "5");
  EXPECT_EQ(value_of("7/2*2", version_5), "6");
  EXPECT_EQ(value_of("7/2.0*2", version_5), "7");
  EXPECT_EQ(value_of("7 // 2, it's\n", version_5), "7");
  EXPECT_EQ(value_of("7 // 2", "/* @include \"x\" */ // Not a division, and no @include.\n"), "3");
  EXPECT_THAT(rules_of("{ f(i) : i != 2, 1 <= i <= 2; } n = 5; f(0);",
                       std::string(version_5) + "n = 1; def f(i) { [a{i} -> b{n}]'1; }"),
              ElementsAre("[a{1} --> b{1}]'1", "[a{0} --> b{5}]'1"));
}

TEST(PLingua, AModuleSeesItsOwnVariablesAndTheGlobals) {
  EXPECT_THAT(rules_of("LET n = 2; let w{n} = 7; Call F(w{2}) : 1 <= n <= 1; call g; [c{n} --> #]'1;",
                       "let n = 1; DEF f(m) { [a{m,n} --> #]'1; } def g() { [b{n} --> #]'1; }"),
              ElementsAre("[a{7,1} --> #]'1", "[b{1} --> #]'1", "[c{2} --> #]'1"));
  EXPECT_EQ(rules_of("call f(1000);", "def f(n) { { [a{n} --> #]'1; call f(n - 1); } : n <> 0; }").size(),
            1000);
}

TEST(PLingua, MembranesAreNumberedAsTheyAppearAndFilledByLabel) {
  const Definition definition = parse_system(
      "@variant<membrane_division>; def main() { @ms(h) = lost; @ms(h) = a; @mu = [s -[[]'h]'2 +[b]'h]'1;;"
      "@mu(h) += [c*2 []'4]'3; @ms(h) += a, x{i} : 1 <= i <= 2; @ms(1) = t; }",
      {"a.pli"});
  EXPECT_THAT(start_of(definition.system),
              ElementsAre("-1 [t]'1", "0 -[#]'2", "1 [a*3, x{1}, x{2}]'h", "0 +[a*3, b, x{1}, x{2}]'h",
                          "2 [c*2]'3", "4 [#]'4", "3 [c*2]'3", "6 [#]'4"));
  EXPECT_THAT(definition.warnings, ElementsAre(HasSubstr("replaces objects that @mu put")));
}

TEST(PLingua, TreesAndSumsMayHaveAnyDepth) {
  constexpr int depth = 20'000;
  std::string typed = "@model<membrane_division> def main() { @mu = " + std::string(depth, '[');
  std::string sum = "0";
  for (int level = 0; level < depth; ++level) {
    typed += "]'1";
    sum += "+1";
  }
  for (const std::string& text : {typed + "; }", in_main("@mu({i}) += []'{i+1} : 2 <= i < 20000;")}) {
    const Configuration start = parse_system(text, {"a.pli"}).system.start;
    ASSERT_EQ(start.size(), depth);
    EXPECT_EQ(start.back().parent, depth - 2);
  }
  EXPECT_EQ(value_of(sum), "20000");
}

TEST(PLingua, AMillionRulesLoad) {
  const std::string text = in_main("[a{i} --> b*j]'1 : 1 <= i <= 1000, 1 <= j <= 1000;");
  EXPECT_EQ(parse_system(text, {"a.pli"}).system.rules.size(), 1'000'000);
}

TEST(PLingua, GlobalsFollowThoseThatAreGiven) {
  const std::string text =
      in_main("", "n = 2; /* The size. */\nlet m = 3*n; // Thrice.\nw{i} = m + i : 1 <= i <= 2;");
  const auto globals = [&](const GlobalOverrides& given) {
    Lines lines;
    for (const Global& it : parse_system(text, {"a.pli"}, given).globals) {
      lines.push_back(fmt::format("{} {} {} {}", it.name, it.value, it.follows, it.help));
    }
    return lines;
  };
  EXPECT_THAT(globals({}),
              ElementsAre("n 2 false The size.", "m 6 true Thrice.", "w{1} 7 true ", "w{2} 8 true "));
  EXPECT_THAT(globals({{"n", 5}, {"w{1}", 0.5}}),
              ElementsAre("n 5 false The size.", "m 15 true Thrice.", "w{1} 0.5 true ", "w{2} 17 true "));
  EXPECT_THAT(error_from([&] { globals({{"size", 1}}); }), HasSubstr("a.pli: has no global variable 'size'"));
}

TEST(PLingua, RulesThatDoNothingGetOneWarningForEachReason) {
  const Definition definition = parse_system(
      in_main("[a --> b]'1 : 1 <= i <= 4;\n[a{i} --> b]'7 : 1 <= i <= 2;\n[c]'1 --> d;"), {"a.pli"});
  EXPECT_EQ(definition.system.rules.size(), 4);
  EXPECT_THAT(definition.warnings,
              ElementsAre("a.pli:3:1: the rule [a --> b]'1 is repeated, and counts once (3 repeats in all)",
                          "a.pli:4:1: the rule [a{1} --> b]'7 is never used, as no membrane has its label",
                          HasSubstr("a.pli:5:1: the rule [c]'1 --> d is never used, as the skin")));
}

TEST(PLingua, AFileReadsTheSameHoweverItWasSaved) {
  const std::string clean = example("pond.pli");
  const System expected = parse_system(clean, {"a.pli"}).system;
  for (const std::string& text :
       {"\xEF\xBB\xBF" + replace_all(clean, "\n", "\r\n") + "\x1A", replace_all(clean, "\n", "\r"),
        replace_all(replace_all(clean, "/* ", "/* n\xFAmero "), "  ", "\t"),
        "// A title\n" + clean + "// The end"}) {
    const System system = parse_system(text, {"A.PLI"}).system;
    EXPECT_EQ(rules_of(system), rules_of(expected));
    EXPECT_EQ(start_of(system), start_of(expected));
  }
}

TEST(PcudaFiles, RulesAreInPcudasOrderWhateverTheWidthOfAnId) {
  for (const int objects : {4, 255, 256}) {
    const Definition definition = parse_system(pcuda_sample(objects), {"a.bin"});
    EXPECT_THAT(start_of(definition.system), ElementsAre("-1 [#]'1", "0 +[a*300, c{18}]'2"));
    EXPECT_THAT(rules_of(definition.system),
                ElementsAre("+[a --> b*2]'2", "[b --> #]'2", "-[c{18}]'2 --> #", "[a]'1 --> b +[]",
                            "b +[]'2 --> -[a]", "[a]'2 --> +[b] -[#]"));
    EXPECT_THAT(definition.warnings, IsEmpty());
  }
}

TEST(Dimacs, AFormulaReadsTheSameHoweverItIsLaidOut) {
  const Lines expected = rules_of(parse_system("p cnf 3 2\n1 -3 0\n2 3 0\n", {"a.cnf"}).system);
  for (const char* text : {"\xEF\xBB\xBF"
                           "c T\xEDtulo\r\n\r\nc\r\np cnf 3 2\r\n1 -3 0\r\n2 3 0\r\n",
                           "p  cnf\t3  2 \n 1 -3 0\n2 3 0\n%\n0\n\n", "P CNF 3 2\n1\n-3\nC why\n0 2 3",
                           "p cnf 3 2\n-3 1 1 0 c twice\n+2 3 0"}) {
    const Definition definition = parse_system(text, {"a.CNF"});
    EXPECT_EQ(rules_of(definition.system), expected) << text;
    EXPECT_THAT(definition.warnings, IsEmpty()) << text;
  }
  const std::vector<std::pair<std::string, std::string>> miscounted{
      {"p cnf 2 2\n1 -3 0\n2 3 0\n", "a.cnf:1:1: this line counts 2 variables, and the clauses have 3"},
      {"p cnf 3 1\n1 -3 0\n2 3 0\n", "counts 1 clauses, and the file has 2"},
      {"p cnf 3 5\n1 -3 0\n2 3 0\n", "may be cut off"},
      {"p cnf 3 2\n1 -3 0\n2 3 0\n0\n", "a 0 after the last clause"}};
  for (const auto& [text, warning] : miscounted) {
    const Definition definition = parse_system(text, {"a.cnf"});
    EXPECT_EQ(rules_of(definition.system), expected) << text;
    EXPECT_THAT(definition.warnings, ElementsAre(HasSubstr(warning)));
  }
}

}  // namespace
}  // namespace myxo::test
