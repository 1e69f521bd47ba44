#pragma once

#include "sim/agents/language/reader/cursor.hpp"
#include "sim/agents/language/reader/rule_text.hpp"

namespace myxo::agents {

// Parses rule code and rewrites it so that it can reach no memory but its own. A stray access would end the
// process, and can take a card's display with it. Types are left to the compiler, and safety rests on this:
//
// - Only a parameter or a loop's agent is a pointer. It is given another such pointer or the address of a
//   variable, and can only be followed or passed on. So it is never null, moved or left dangling.
// - Only a true array can be indexed, so `sizeof` gives its length to the checks of checks.cl. An array
//   parameter becomes a pointer to the whole array.
// - Every variable and every result has a value.
//
// Each function gets a first parameter, `world`, through which the checks report.
class RuleReader {
 public:
  RuleReader(Cursor& cursor, const SceneNames& declared);

  std::vector<RuleFunction> read();

 private:
  enum class Kind : std::uint8_t { value, unfinished_value, pointer, array_parameter, type, array_type };

  struct Name {
    Kind kind = Kind::value;
    std::string type;
  };

  struct Type {
    std::string name;
    bool is_array = false;
  };

  struct Heading {
    Token name;
    std::vector<Kind> parameters;
  };

  // A level of nesting, with the names declared in it.
  class Level {
   public:
    explicit Level(RuleReader& reader);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { reader_.levels_.pop_back(); }

   private:
    RuleReader& reader_;
  };

  // declarations.cpp
  const Name* find(const std::string& name) const;
  bool is(const std::string& name, Kind kind) const;
  void declare(const Token& token, Kind kind, const std::string& type = {});
  bool starts_type(std::size_t ahead = 0) const;
  Type read_type(bool is_parameter = false);
  void read_members();
  void read_enumerators();
  void refuse_pointer() const;
  bool read_lengths(bool may_be_open);
  void read_initialiser();
  void limit_size(const std::string& variable);
  void read_declaration();
  Kind read_parameter(RuleFunction& function);
  void read_function();

  // statements.cpp
  void read_block();
  void read_statement();
  void read_condition();
  void read_for();
  void read_switch();
  void read_return();
  void read_agent_loop();
  void read_plain_statement();

  // expressions.cpp
  void read_expression();
  void read_assignment();
  void read_constant();
  void read_operators(int binding, std::size_t start);
  void read_divisor();
  void read_checked(std::string_view check, void (RuleReader::*read_part)());
  void read_operand();
  void read_chain();
  void read_index(const std::string& array);
  bool at_int_state() const;

  // calls.cpp
  bool is_word(const std::string& name) const;
  // Returns the last name that a word was given.
  Token read_call();
  Token read_word_arguments(const Token& word);
  void read_argument(Kind kind);

  Cursor& in_;
  const SceneNames& declared_;
  std::map<std::string, std::string> words_;
  std::vector<std::map<std::string, Name>> levels_;
  std::map<std::string, Heading> headings_;
  std::vector<RuleFunction> functions_;  // The last is the one being read.
  bool is_constant_ = false;             // The compiler works this expression out, so it can hold no check.
};

}  // namespace myxo::agents
