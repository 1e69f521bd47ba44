#pragma once

#include <deque>
#include "sim/agents/language/declarations.hpp"
#include "sim/agents/language/tree/words.hpp"

namespace myxo::agents {

// The typed tree that both languages are turned into. Every conversion and every check is written out in it,
// and the operands of an expression are evaluated from left to right.

struct Function;

struct Variable {
  std::string name;
  const Type* type = nullptr;
  bool is_reference = false;  // A parameter that stands for the caller's variable.
  bool is_constant = false;
  bool is_somebody = false;  // An agent that is sure not to be nobody.
};

enum class Operator : std::uint8_t {
  // Arithmetic on whole numbers wraps round.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  unequal,
  // These evaluate their second operand only if it decides the result.
  both,
  either,
  negate,
  complement,
  logical_not,
};

struct Expression {
  enum class Kind : std::uint8_t {
    literal,  // `number`. For a structure or an array it is 0, and so is every part.
    variable,
    parameter,    // The model's parameter that `subject` numbers.
    member,       // The member of the operand that `subject` numbers.
    element,      // An array and an index, which is known to be in range.
    operation,    // `op`, on one or two operands of one type.
    conversion,   // Between numbers, as C converts them.
    conditional,  // A condition and two values, of which only one is evaluated.
    assignment,   // A place and a value. The value is evaluated first.
    sequence,     // The value of the last operand.
    compound,     // A structure or an array of these parts. Any further parts are 0.
    call,         // Of `function`.
    word,
  };

  Kind kind = Kind::literal;
  const Type* type = types::nothing;
  Location where;
  std::vector<Expression> operands;
  Operator op = Operator::add;
  double number = 0;  // It holds every float and every whole number of a rule exactly.
  int subject = -1;   // For a word, the breed, the statistic or the message that it is about.
  const Variable* variable = nullptr;
  const Function* function = nullptr;
  const Word* word = nullptr;

  bool has_effects = false;  // It, or a part of it, may change something or note a fault.
  int depth = 1;

  bool is_literal() const { return kind == Kind::literal; }
  // The variable or the parameter that this is, or is a part of. Null for any other value.
  const Expression* root() const;
};

struct Statement {
  enum class Kind : std::uint8_t {
    expression,
    block,
    branch,   // Runs the body of the first of `values` that is true. A further body is the `else`.
    loop,     // While the first of `values` is true. The second is evaluated after each turn.
    do_loop,  // The same, but the first turn is taken without a test.
    select,   // C's `switch`. Among its body are its labels.
    label,    // Without a value, it is the default.
    break_loop,
    continue_loop,
    leave,  // Returns from the function, with the value if there is one.
  };

  Kind kind = Kind::block;
  std::vector<Expression> values;
  std::vector<Statement> body;
};

struct Function {
  std::string name;
  Location where;
  const Type* result = types::nothing;
  // The parameters come first. Every variable is 0 when the function begins.
  std::deque<Variable> variables;
  std::size_t parameter_count = 0;
  Statement body;
};

// A function that the engine can call. It takes its agent or its patch, and then a settling rule takes a
// bool.
struct EntryPoint {
  std::string name;  // As a .cl file would name it, such as "ant_step".
  const Function* function = nullptr;
  int owner = whole_world;  // A breed, `patches` or `whole_world`.
  bool takes_outcome = false;
  bool is_well_formed = true;  // In a .cl file, a function may have the name of a rule but other parameters.
  // How often a phase of it runs. `repeats` numbers a statistic.
  std::optional<int> repeats;
  bool until_stable = false;
};

// A value that the engine works out from a whole breed, from all patches or from the world, outside any rule.
struct Statistic {
  enum class Kind : std::uint8_t {
    constant,
    value,
    count,
    sum,
    mean,
    min,
    max,
    deviation,
    quantile,
    gini,
    histogram,
    rank,
    walking_distance,
    convolution,
    weighted_mean,
  };

  bool is_convolution() const { return kind >= Kind::convolution; }

  Kind kind = Kind::value;
  int owner = whole_world;
  // Gives each member's value as a float, or calls `leave_out`. A `value` is an int if `is_whole`.
  const Function* function = nullptr;
  bool is_whole = false;
  double constant = 0;  // Or the number of a histogram's bins, or of the turns of a convolution's loop.
  std::vector<int> arguments;  // Other statistics: a quantile's share, or the two ends of a histogram.
};

struct NamedMeasure {
  std::string name;
  int statistic = 0;
  Location where;
};

// A function that the window draws, with its handles. Like that of a convolution, its `function` gives two
// numbers for each turn. First come the points, and then the ends of y. Then each copy of a handle has two
// turns: its place, and the indices of its parameters, which are -1 if the copy is not in use.
struct CurveCode {
  static constexpr int points = 513;
  static constexpr int most_copies = 32;  // Of a handle with a loop.
  static constexpr double no_value = 0x1p127;

  struct Handle {
    std::vector<int> params;
    int copies = 1;  // A loop has one more than it may use, which shows that it is too long.
    Location where;
  };

  std::string name;
  std::string variable;
  std::string help;
  const Function* function = nullptr;
  std::vector<Handle> handles;
};

// The colours of the rows and columns of an array parameter. Each index has two turns, for its three numbers.
struct IndexColours {
  std::string parameter;
  const Function* function = nullptr;
};

// What `print` writes, or what `assert` says when it fails. Each piece is a text, or else a value of the
// type.
struct MessagePiece {
  std::string text;
  const Type* type = nullptr;
};
using Message = std::vector<MessagePiece>;

// A word of a breed's state, or a global, that holds an agent.
struct StoredAgent {
  int owner = whole_world;
  int word = 0;
  int breed = 0;
};

// A model's rules, checked and typed. It cannot be copied, as its parts point to one another.
struct Rules {
  Rules() = default;
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;

  const EntryPoint* find(std::string_view name) const;
  // Without a .model file, each word of a breed's state is a variable of its own.
  void declare_plain_agents(std::span<const BreedDeclaration> breeds, const Space& space = Space::of(false));

  Spelling spelling = Spelling::model;
  TypeTable types;
  std::vector<const Type*>
      agents;  // By breed. Their variables, taken apart into numbers, are the breed's state.
  std::deque<Function> functions;
  std::vector<EntryPoint> entry_points;
  std::vector<Statistic> statistics;
  std::vector<NamedMeasure> measures;
  std::vector<CurveCode> curves;
  std::vector<IndexColours> index_colours;
  std::vector<Message> messages;
  std::vector<StoredAgent> stored_agents;
  // For a .model file, in the order written: its phases, and what follows the first set-up of the patches.
  // That is the names of rules, and of the breeds whose agents are then made.
  std::vector<std::string> phases;
  std::vector<std::string> set_up_order;
};

// The type that kernels have for a parameter.
const Type* type_of_parameter(const Parameter& parameter);
// The type of one word of a breed's state or of the globals.
const Type* type_of_state(const StateVariable& variable);

}  // namespace myxo::agents
