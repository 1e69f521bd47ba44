// A P-Lingua file as it is written, before any variable has a value.
#pragma once

#include <map>
#include <optional>
#include <variant>

#include "sim/membranes/formats/plingua/source_file.hpp"
#include "sim/membranes/model/system.hpp"

namespace myxo::membranes::plingua {

// One step of a stack machine, so that a long expression needs no recursion.
struct Operation {
  enum class Code : std::uint8_t {
    integer,
    real,
    variable,
    // These take one operand.
    negate,
    log,
    ceil,
    floor,
    round,
    // These take two.
    add,
    subtract,
    multiply,
    divide,
    quotient,
    remainder,
    power,
    exclusive_or
  };

  Code code = Code::integer;
  std::uint8_t length = 0;   // The length of a variable's name.
  std::uint8_t indices = 0;  // How many indices a variable takes from the stack.
  Offset offset = 0;
  double value = 0;
};

// A range of a Syntax's operations, which leaves one value on the stack for each expression. It may be empty.
struct Expressions {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool empty() const { return begin == end; }
};

// The name of an object, a variable or a label. A label that is only numbers has a length of 0.
struct Name {
  Offset offset = 0;
  std::uint32_t length = 0;
  Expressions indices;
};

struct Term {
  Name object;
  Expressions count;
};

struct MultisetForm {
  std::vector<Term> terms;
  bool is_written = false;  // Whether anything was written, even just #.
  bool dissolves = false;   // Whether it contains @d.
};

struct Brackets {
  Offset offset = 0;
  Charge charge = Charge::neutral;
  MultisetForm inside;
  std::optional<Name> label;
};

// `[a --> v]'h` is stored in its equivalent form, `[a]'h --> [v]`.
struct RuleForm {
  MultisetForm taken;  // The objects outside the membrane, on the left side.
  Brackets before;
  MultisetForm given;  // The objects outside the membranes, on the right side.
  std::vector<Brackets> after;
};

struct MembraneForm {
  std::uint32_t parent = no_parent;
  Brackets brackets;
};

// `@mu = tree`, or `@mu(host) += tree`.
struct Structure {
  std::optional<Name> host;
  std::vector<MembraneForm> membranes;  // Parents come first.
};

struct Contents {
  Name label;
  bool replaces = false;
  MultisetForm multiset;
};

struct Assignment {
  Name variable;
  Expressions value;
  std::string_view comment;
};

struct Call {
  std::string module;  // In lower case.
  Expressions arguments;
};

// `from <= variable <= to` or, without a variable, the condition `from <> to`.
struct Loop {
  Expressions from;
  Expressions to;
  std::optional<Name> variable;
  bool skips_first = false;
  bool skips_last = false;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  Offset offset = 0;
  std::variant<Block, RuleForm, Structure, Contents, Assignment, Call> action;
  std::vector<Loop> loops;  // The outermost first.
  std::vector<Loop> conditions;
};

struct Module {
  Offset offset = 0;
  std::vector<Name> parameters;
  Block body;
};

struct Syntax {
  std::vector<Operation> operations;
  Block globals;
  std::map<std::string, Module> modules;  // By their names in lower case.
};

// Whether the file has an @include, which came with version 5.
bool has_include(const SourceFile& source);
Syntax parse(const SourceFile& source);

}  // namespace myxo::membranes::plingua
