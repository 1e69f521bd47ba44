// Each piece of code is made together with a closure that says what it means.

#include "tests/sim/agents/language/random_rules.hpp"

#include <fmt/core.h>

#include <cmath>

namespace myxo::test {
namespace {

struct Machine {
  int id = 0;
  std::array<int, 3> ints{};
  std::array<float, 3> floats{};
  int calls = 0;
  std::vector<int> locals;
};

template <class T>
struct Code {
  std::string text;
  std::function<T(Machine&)> run;
};

enum class Flow : std::uint8_t { onward, break_loop, continue_loop, leave };

int wrapped(std::int64_t value) {
  return static_cast<int>(static_cast<std::uint32_t>(value));
}

int floor_mod(std::int64_t x, std::int64_t n) {
  return static_cast<int>(((x % n) + n) % n);
}

// `pattern` has a {} for each operand, and they are evaluated from left to right.
template <class Meaning, class... T>
auto combined(const std::string& pattern, Meaning meaning, const Code<T>&... operands) {
  return Code<std::invoke_result_t<Meaning, T...>>{
      fmt::format(fmt::runtime(pattern), operands.text...),
      [=](Machine& m) { return std::apply(meaning, std::tuple<T...>{operands.run(m)...}); }};
}

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed) {}

  Code<Flow> block(int length, int depth, bool is_in_loop) {
    const int outer_locals = locals_;
    std::vector<Code<Flow>> statements;
    std::string text = "{\n";
    while (std::ssize(statements) < length)
      text += statements.emplace_back(statement(depth, is_in_loop)).text + "\n";
    locals_ = outer_locals;
    return {text + "}", [=](Machine& m) {
              Flow flow = Flow::onward;
              for (const Code<Flow>& each : statements) flow = flow == Flow::onward ? each.run(m) : flow;
              m.locals.resize(outer_locals);
              return flow;
            }};
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }

  Code<int> whole_leaf() {
    const int kind = below(6);
    const int k = below(kind == 0 && locals_ > 0 ? locals_ : 3);
    if (kind == 0 && locals_ > 0) return {fmt::format("v{}", k), [=](Machine& m) { return m.locals[k]; }};
    if (kind == 1) return {"id", [](Machine& m) { return m.id; }};
    // This call changes a variable, so the order of evaluation shows.
    if (kind == 2)
      return {"next", [](Machine& m) { return m.ints[0] = wrapped(std::int64_t{m.ints[0]} + ++m.calls); }};
    if (kind == 3) return {fmt::format("n[{}]", k), [=](Machine& m) { return m.ints.at(k); }};
    const int value = below(8) == 0 ? INT32_MAX - below(3) : below(12);
    return {std::to_string(value), [=](Machine&) { return value; }};
  }

  Code<int> whole(int depth) {
    if (depth == 0) return whole_leaf();
    const int kind = below(10);
    const Code<int> a = whole(depth - 1);
    if (kind == 0) return combined("(-{})", [](std::int64_t x) { return wrapped(-x); }, a);
    if (kind == 1)
      return {"n[" + a.text + " mod 3]", [=](Machine& m) {
                const int i = floor_mod(a.run(m), 3);
                return m.ints.at(i);
              }};
    if (kind == 2) return combined("int({})", [](bool x) { return x ? 1 : 0; }, condition(depth - 1));
    if (kind == 3)
      return combined(
          "floor(clamp({}, -99, 99))",
          [](float x) { return static_cast<int>(std::floor(std::clamp(x, -99.0F, 99.0F))); },
          real(depth - 1));
    if (kind == 4) return greatest(a, depth - 1);
    const Code<int> b = whole(depth - 1);
    if (kind == 5) return combined("({} + {})", [](std::int64_t x, int y) { return wrapped(x + y); }, a, b);
    if (kind == 6) return combined("({} - {})", [](std::int64_t x, int y) { return wrapped(x - y); }, a, b);
    if (kind == 7) return combined("({} * {})", [](std::int64_t x, int y) { return wrapped(x * y); }, a, b);
    if (kind == 8)
      return combined("({} mod bit_or({}, 1))", [](int x, int y) { return floor_mod(x, y | 1); }, a, b);
    return conditional(a, b, depth - 1);
  }

  Code<int> greatest(const Code<int>& otherwise, int depth) {
    const int own = locals_++;
    const Code<bool> filter = condition(depth);
    const Code<int> value = whole(depth);
    --locals_;
    return {
        fmt::format("(max({} for v{} in 1..3 if {}) or {})", value.text, own, filter.text, otherwise.text),
        [=](Machine& m) {
          std::optional<int> most;
          for (m.locals.push_back(1); m.locals[own] <= 3; ++m.locals[own]) {
            if (filter.run(m)) most = std::max(value.run(m), most.value_or(INT32_MIN));
          }
          m.locals.pop_back();
          return most ? *most : otherwise.run(m);
        }};
  }

  template <class T>
  Code<T> conditional(const Code<T>& first, const Code<T>& second, int depth) {
    const Code<bool> test = condition(depth);
    return {fmt::format("(if {} then {} else {})", test.text, first.text, second.text),
            [=](Machine& m) { return test.run(m) ? first.run(m) : second.run(m); }};
  }

  // No float can overflow, as each factor but the first is clamped.
  Code<float> real(int depth) {
    const int kind = below(depth == 0 ? 3 : 10);
    const int k = below(3);
    if (kind == 0) return {fmt::format("f[{}]", k), [=](Machine& m) { return m.floats.at(k); }};
    if (kind == 1)
      return {fmt::format("{}.3", k), [=](Machine&) { return std::array{0.3F, 1.3F, 2.3F}.at(k); }};
    if (kind == 2) return combined("({} / 7)", [](int x) { return static_cast<float>(x) / 7; }, whole(depth));
    const Code<float> a = real(depth - 1);
    if (kind == 3) return combined("sqrt(abs({}))", [](float x) { return std::sqrt(std::abs(x)); }, a);
    if (kind == 4)
      return combined(
          "({} - {})", [](float x, int y) { return x - static_cast<float>(y); }, a, whole(depth - 1));
    const Code<float> b = real(depth - 1);
    if (kind == 5) return combined("({} + {})", std::plus<>(), a, b);
    if (kind == 6)
      return combined(
          "({} * clamp({}, -4, 4))", [](float x, float y) { return x * std::clamp(y, -4.0F, 4.0F); }, a, b);
    if (kind == 7)
      return combined("({} / (abs({}) + 1))", [](float x, float y) { return x / (std::abs(y) + 1); }, a, b);
    if (kind == 8)
      return combined(
          "dot(vector({}, 1) * 3 - vector(2, {}), vector(1, 0.5))",
          [](float x, float y) { return ((x * 3) - 2) + ((3 - y) * 0.5F); }, a, b);
    return conditional(a, b, depth - 1);
  }

  Code<bool> condition(int depth) {
    const int kind = below(depth == 0 ? 3 : 6);
    if (kind == 0) {
      const Code<float> a = real(depth);
      return combined("({} < {})", std::less<>(), a, real(depth));
    }
    if (kind <= 2) {
      const Code<int> a = whole(depth);
      const Code<int> b = whole(depth);
      if (kind == 1) return combined("({} != {})", std::not_equal_to<>(), a, b);
      return combined(
          "({} <= {} < {})", [](int x, int y, int z) { return x <= y && y < z; }, a, b, whole(depth));
    }
    const Code<bool> a = condition(depth - 1);
    if (kind == 3) return combined("(not {})", std::logical_not<>(), a);
    const Code<bool> b = condition(depth - 1);
    return {fmt::format("({} {} {})", a.text, kind == 4 ? "and" : "or", b.text),
            [=](Machine& m) { return kind == 4 ? a.run(m) && b.run(m) : a.run(m) || b.run(m); }};
  }

  Code<Flow> assignment() {
    const int kind = below(4);
    const int k = below(3);
    if (kind == 0) {
      const Code<float> value = real(3);
      return {fmt::format("f[{}] = clamp({}, -1000, 1000)", k, value.text), [=](Machine& m) {
                m.floats.at(k) = std::clamp(value.run(m), -1000.0F, 1000.0F);
                return Flow::onward;
              }};
    }
    const Code<int> value = whole(2);
    const std::string place =
        kind == 1 ? fmt::format("let v{} =", locals_++) : fmt::format("n[{}] {}", k, kind == 2 ? "=" : "-=");
    return {place + " " + value.text, [=](Machine& m) {
              const int given = value.run(m);
              if (kind == 1) m.locals.push_back(given);
              if (kind > 1) m.ints.at(k) = kind == 2 ? given : wrapped(std::int64_t{m.ints.at(k)} - given);
              return Flow::onward;
            }};
  }

  Code<Flow> loop(int depth) {
    const Code<int> end = whole(1);
    const int own = locals_++;
    const Code<Flow> body = block(3, depth, true);
    --locals_;
    return {fmt::format("for v{} in 0..<{} mod 4 {}", own, end.text, body.text), [=](Machine& m) {
              const int count = floor_mod(end.run(m), 4);
              Flow flow = Flow::onward;
              for (m.locals.push_back(0);
                   m.locals[own] < count && flow != Flow::break_loop && flow != Flow::leave; ++m.locals[own])
                flow = body.run(m);
              m.locals.pop_back();
              return flow == Flow::leave ? flow : Flow::onward;
            }};
  }

  Code<Flow> statement(int depth, bool is_in_loop) {
    const int kind = below(8);
    if (kind == 0 && is_in_loop) {
      const int jump = below(5);
      const Flow flow = jump == 0 ? Flow::leave : jump < 3 ? Flow::break_loop : Flow::continue_loop;
      return combined(
          fmt::format("if {{}} {{{{ {} }}}}", jump == 0  ? "return"
                                              : jump < 3 ? "break"
                                                         : "continue"),
          [=](bool holds) { return holds ? flow : Flow::onward; }, condition(0));
    }
    if (depth == 0 || kind > 2) return assignment();
    if (kind == 1) return loop(depth - 1);
    const Code<bool> test = condition(1);
    const Code<Flow> first = block(2, depth - 1, is_in_loop);
    const Code<Flow> second = block(1, depth - 1, is_in_loop);
    return {fmt::format("if {} {} else {}", test.text, first.text, second.text),
            [=](Machine& m) { return test.run(m) ? first.run(m) : second.run(m); }};
  }

  std::mt19937 random_;
  int locals_ = 0;
};

}  // namespace

RandomBreed random_breed(const std::string& name, int agents, std::uint32_t seed) {
  const Code<Flow> step = Generator(seed).block(8, 2, false);
  return {fmt::format("breed {} (count = {}) {{\nint n[3]\nfloat f[3]\nint calls\n"
                      "function next {{ calls += 1; n[0] += calls; return n[0] }}\nstep {}\n}}\n",
                      name, agents, step.text),
          [=](int id) {
            Machine m{id};
            step.run(m);
            std::vector<double> variables(m.ints.begin(), m.ints.end());
            variables.insert(variables.end(), m.floats.begin(), m.floats.end());
            variables.push_back(m.calls);
            return variables;
          }};
}

}  // namespace myxo::test
