#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace myxo::agents {

struct Type;

struct Member {
  std::string name;  // Empty if rules cannot name it.
  const Type* type = nullptr;
};

// Types are compared by their addresses.
struct Type {
  enum class Kind : std::uint8_t {
    nothing,
    boolean,
    integer,
    unsigned_integer,
    long_integer,  // Only a .cl file has these, for a decimal literal of 2^31 or more.
    real,
    choice,    // An int that stands for one of `choices`.
    field,     // An int that says which field.
    layer,     // An int that says which layer. `element` is the type of its cells.
    agent_id,  // How a variable of the state holds an agent: its id plus 1, or 0 for nobody.
    structure,
    array,
  };

  Kind kind = Kind::nothing;
  std::string name;         // As messages give it.
  std::string kernel_name;  // Empty for a type that the emitter must declare.
  std::vector<Member> members;
  const Type* element = nullptr;
  int length = 0;
  std::vector<std::string> choices;
  int breed = -1;  // For an agent, which is a structure, and for its id.

  bool is_whole() const { return kind >= Kind::boolean && kind <= Kind::long_integer; }
  bool is_number() const { return is_whole() || kind == Kind::real; }
  bool is_compound() const { return kind == Kind::structure || kind == Kind::array; }
  bool is_agent() const { return kind == Kind::structure && breed >= 0; }
  bool is_plane() const { return kind == Kind::field || kind == Kind::layer; }

  // The members of a structure, or the elements of an array.
  int part_count() const { return kind == Kind::array ? length : static_cast<int>(members.size()); }
  const Type* part(int index) const { return kind == Kind::array ? element : members.at(index).type; }
  std::optional<int> find_member(std::string_view wanted) const;

  std::uint64_t words = 1;  // How many numbers it holds. It stops growing at 2^32.
  int depth = 0;            // How many levels of members or elements it has.
};

// The most numbers in one variable. Every work item has a copy, and on a CPU they share one thread's stack.
constexpr std::uint64_t most_words_in_a_variable = 1024;

// The types that every model has.
namespace types {

extern const Type* const nothing;
extern const Type* const boolean;
extern const Type* const integer;
extern const Type* const unsigned_integer;
extern const Type* const long_integer;
extern const Type* const real;
extern const Type* const field;
extern const Type* const layer;
extern const Type* const vector;  // These two and `body` are those of a flat world. See Space.
extern const Type* const patch;
extern const Type* const colour;
extern const Type* const vec4;
extern const Type* const quat;
extern const Type* const mat4;
extern const Type* const picture;
extern const Type* const life_rule;
extern const Type* const body;    // An agent's position, heading and id.
extern const Type* const cursor;  // Where a loop over agents has got to.

}  // namespace types

// The types that depend on whether the world has two dimensions or three.
struct Space {
  static const Space& of(bool is_3d);

  // A built-in type, by the name that a .model file uses. Returns null for any other name.
  const Type* type_named(std::string_view name) const;

  bool is_3d;
  const Type* vector;
  const Type* patch;
  const Type* body;
};

// The members of an agent, before its variables.
enum AgentMember : std::uint8_t { body_member, slot_member, first_variable_member };

// Owns the types that one model declares or uses.
class TypeTable {
 public:
  const Type* structure(std::string name, std::vector<Member> members, int breed = -1);
  const Type* agent(std::string name, int breed, const Type* body, const std::vector<Member>& variables);
  const Type* choice(std::string name, std::vector<std::string> choices);
  // For C, which can name a structure before it defines it, and names it afterwards with `typedef`.
  const Type* complete(const Type* declared, const Type& defined) { return &(own(declared) = defined); }
  void rename(const Type* type, std::string name) { own(type).name = std::move(name); }
  // These give the same type for the same arguments.
  const Type* array_of(const Type* element, int length);
  const Type* layer_of(const Type* element);
  const Type* id_of(int breed, const std::string& name);

 private:
  Type& own(const Type* type);
  const Type* find_or_add(Type type);

  std::deque<Type> types_;
};

}  // namespace myxo::agents
