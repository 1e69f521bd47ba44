#pragma once

#include <map>
#include "sim/agents/language/token_cursor.hpp"
#include "sim/agents/language/tree/builder.hpp"

namespace myxo::agents {

bool is_c_keyword(std::string_view name);

// Parses the C of a .cl file straight into the typed tree, with C's own conversions. Where compilers differ,
// it does what clang does for OpenCL. A rule can reach no memory but its own, because:
//
// - Only a parameter or a loop's agent is a pointer, and it becomes a reference. It can only be followed or
// passed on.
// - Only a true array can be indexed, and every index is checked.
// - Every variable and every result has a value.
class CParser {
 public:
  CParser(Rules& rules, Diagnostics& diagnostics, const Declarations& declared, std::vector<Token> tokens);

  void read_file();

 private:
  struct QualifiedType {
    const Type* type = nullptr;  // Null for World.
    bool is_constant = false;
  };

  struct Name {
    enum class Kind : std::uint8_t { variable, unfinished_variable, pointer, world, constant, plane, type };

    Kind kind = Kind::variable;
    const Variable* variable = nullptr;
    QualifiedType type;
    int value = 0;
  };

  struct CParameter {
    QualifiedType type;
    bool is_pointer = false;
  };

  struct Prototype {
    Function* function = nullptr;
    std::vector<CParameter> parameters;
    bool has_body = false;
  };

  // One item of a list in braces.
  struct Initialiser {
    const Token* member = nullptr;  // As in `.member = value`.
    Location where;
    std::optional<Expression> value;
    std::vector<Initialiser> list;
  };

  // A level of nesting, with the names that are declared in it.
  class Scope {
   public:
    explicit Scope(CParser& parser) : nesting_(parser.in_), parser_(parser) { parser.scopes_.emplace_back(); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { parser_.scopes_.pop_back(); }

   private:
    TokenCursor::Nesting nesting_;
    CParser& parser_;
  };

  // What a literal or a division is marked with, in its `subject`, for the warnings.
  enum Origin : std::uint8_t { plane_name, lost_fraction, whole_division };
  // Whether a value is about to be stored, or only used.
  enum class Use : std::uint8_t { operand, stored };

  // parser.cpp
  void declare_scene();
  void find_measures();
  const Name* find(const std::string& name) const;
  bool is(const std::string& name, Name::Kind kind) const;
  void declare(const Token& token, const Name& name, const std::string& prefix = {});
  const Token& take_name();
  void skip_statement(std::size_t start);
  static std::string name_of(const Type* type);
  CParameter read_parameter(Function& function);
  void read_function();
  void add_entry_point(const Prototype& prototype);

  // declarations.cpp
  bool starts_type(std::size_t ahead = 0) const;
  QualifiedType read_type(bool is_parameter = false);
  const Type* read_struct_or_enum(bool is_parameter);
  const Type* read_members(const std::string& name);
  const Type* read_enumerators();
  void refuse_pointer() const;
  const Type* read_lengths(const Type* element);
  void check_complete(const Type* type, const Location& where) const;
  void check_storable(const Type* type, const Location& where) const;
  int read_constant();
  Initialiser read_initialiser();
  Expression initial_value(const Type* type, Initialiser& initialiser);
  std::vector<Expression> initial_parts(const Type* type, std::span<Initialiser>& items, bool has_own_braces);
  Statement read_variable(const QualifiedType& type);
  Statement read_declaration();

  // statements.cpp
  Statement read_block();
  Statement read_statement();
  Expression read_condition();
  Statement read_if();
  Statement read_loop_body();
  Statement read_for();
  Statement read_switch();
  Statement read_jump();
  Statement read_return();
  Statement read_agent_loop();
  Statement read_plain_statement();

  // expressions.cpp
  Expression read_expression();
  Expression read_assignment();
  Expression read_conditional(Expression condition);
  Expression read_operators(Expression left, int binding);
  Expression read_operand();
  Expression read_cast();
  Expression read_chain();
  Expression read_primary();
  Expression read_number();
  int member_index(const Type* type, const Token& name) const;
  Expression read_member(Expression value);
  Expression read_index(Expression array);
  [[noreturn]] void refuse_unknown_name(const Token& name) const;

  // operators.cpp
  static const Type* common_type(const Type* first, const Type* second);
  static bool is_marked(const Expression& value, Origin origin);
  void warn_of_plane_as_value(const Expression& value);
  Expression converted(Expression value, const Type* type, Use use = Use::operand);
  Expression promoted(Expression value, const Token& sign);
  Expression unary(const Token& sign, Expression operand);
  Expression binary(const Token& sign, std::string_view name, Expression left, Expression right);
  Expression assigned(const Token& sign, Expression place, Expression value);
  Expression counted(const Token& sign, Expression place, bool gives_old_value);
  void check_changeable(const Expression& place);
  void warn_of_habits(const Token& sign, const Expression& left, const Expression& right);

  // calls.cpp
  const Word* find_word(const std::string& name) const;
  void check_argument_count(const Token& name, std::size_t count, const std::string& advice) const;
  Expression read_call();
  Expression read_reference(bool is_array, bool is_changed);
  Expression read_value();
  bool at_lone(Name::Kind kind) const;
  void read_world();
  Expression read_word(const Token& name, const Word& word, const Token** named = nullptr);
  Expression read_word_argument(const Word& word, const WordParameter& parameter);
  Expression special_word(const Token& name, const Token& named, std::vector<Expression> arguments);
  void warn_of_plane_argument(const Word& word, const Expression& plane);
  Expression amount_for(Expression value, const Type* type, bool refuses_fraction);
  Expression global_word(const Token& name, const Token& named, std::vector<Expression> arguments);
  int index_of(const Token& name, const std::vector<std::string>& names, const char* kind) const;

  Rules& rules_;
  Diagnostics& diagnostics_;
  const Declarations& declared_;
  TokenCursor in_;
  std::vector<std::map<std::string, Name>> scopes_;
  std::map<std::string, Prototype> prototypes_;
  Function outside_;  // Stands for the function while none is being read.
  Builder make_;
  int loops_ = 0;
  int switches_ = 0;
};

}  // namespace myxo::agents
