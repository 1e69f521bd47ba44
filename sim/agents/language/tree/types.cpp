#include "sim/agents/language/tree/types.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace myxo::agents {
namespace {

using TypeKind = Type::Kind;

constexpr std::uint64_t countless_words = std::uint64_t{1} << 32;

Type make_structure(std::string name, std::string kernel_name, std::vector<Member> members) {
  Type type{TypeKind::structure, std::move(name), std::move(kernel_name), std::move(members)};
  type.words = 0;
  for (const Member& member : type.members) {
    type.words = std::min(type.words + member.type->words, countless_words);
    type.depth = std::max(type.depth, member.type->depth + 1);
  }
  return type;
}

Type make_array(const Type* element, int length, std::string kernel_name = {}) {
  // The lengths are named outermost first, as they are declared.
  const std::size_t inner = std::min(element->name.find('['), element->name.size());
  return {.kind = TypeKind::array,
          .name = std::string(element->name).insert(inner, fmt::format("[{}]", length)),
          .kernel_name = std::move(kernel_name),
          .element = element,
          .length = length,
          .words = std::min(element->words * length, countless_words),
          .depth = element->depth + 1};
}

const Type nothing_type{TypeKind::nothing, "nothing", "void"};
const Type bool_type{TypeKind::boolean, "bool", "bool"};
const Type int_type{TypeKind::integer, "int", "int"};
const Type unsigned_type{TypeKind::unsigned_integer, "unsigned", "uint"};
const Type long_type{TypeKind::long_integer, "long", "long"};
const Type float_type{TypeKind::real, "float", "float"};
const Type field_type{TypeKind::field, "field", "int"};
const Type layer_type{.kind = TypeKind::layer, .name = "layer", .kernel_name = "int", .element = &int_type};

const Type vector_type = make_structure("vector", "Vector", {{"x", &float_type}, {"y", &float_type}});
const Type patch_type = make_structure("patch", "Cell", {{"x", &int_type}, {"y", &int_type}});
const Type colour_type =
    make_structure("colour", "Colour", {{"red", &float_type}, {"green", &float_type}, {"blue", &float_type}});
const Type vec4_type = make_structure(
    "vec4", "Vector4", {{"x", &float_type}, {"y", &float_type}, {"z", &float_type}, {"w", &float_type}});
const Type quat_type = make_structure("quat", "Vector4", vec4_type.members);
const Type row_type = make_array(&float_type, 4, "MatrixRow");
const Type rows_type = make_array(&row_type, 4, "MatrixRows");
const Type mat4_type = make_structure("mat4", "Matrix4", {{"at", &rows_type}});
const Type picture_type = make_structure("image", "Picture", {{"number", &int_type}});
const Type life_rule_type = make_structure(
    "life_rule", "LifeRule", {{"survival", &int_type}, {"birth", &int_type}, {"offsets", &int_type}});
const Type cursor_type = make_structure("cursor", "NeighbourCursor", {});
const Type body_type = make_structure(
    "body", "Body",
    {{"x", &unsigned_type}, {"y", &unsigned_type}, {"heading", &unsigned_type}, {"id", &unsigned_type}});
const Type vector_3d_type =
    make_structure("vector", "Vector", {{"x", &float_type}, {"y", &float_type}, {"z", &float_type}});
const Type patch_3d_type =
    make_structure("patch", "Cell", {{"x", &int_type}, {"y", &int_type}, {"z", &int_type}});
const Type body_3d_type = make_structure("body", "Body",
                                         {{"x", &unsigned_type},
                                          {"y", &unsigned_type},
                                          {"z", &unsigned_type},
                                          {"id", &unsigned_type},
                                          {"attitude", &quat_type}});

}  // namespace

namespace types {

const Type* const nothing = &nothing_type;
const Type* const boolean = &bool_type;
const Type* const integer = &int_type;
const Type* const unsigned_integer = &unsigned_type;
const Type* const long_integer = &long_type;
const Type* const real = &float_type;
const Type* const field = &field_type;
const Type* const layer = &layer_type;
const Type* const vector = &vector_type;
const Type* const patch = &patch_type;
const Type* const colour = &colour_type;
const Type* const vec4 = &vec4_type;
const Type* const quat = &quat_type;
const Type* const mat4 = &mat4_type;
const Type* const picture = &picture_type;
const Type* const life_rule = &life_rule_type;
const Type* const body = &body_type;
const Type* const cursor = &cursor_type;

}  // namespace types

const Space& Space::of(bool is_3d) {
  static const Space flat{false, &vector_type, &patch_type, &body_type};
  static const Space volume{true, &vector_3d_type, &patch_3d_type, &body_3d_type};
  return is_3d ? volume : flat;
}

const Type* Space::type_named(std::string_view name) const {
  for (const Type* type :
       {types::boolean, types::integer, types::real, types::field, types::layer, vector, patch, types::colour,
        types::vec4, types::quat, types::mat4, types::picture, types::life_rule}) {
    if (type->name == name) return type;
  }
  return nullptr;
}

std::optional<int> Type::find_member(std::string_view wanted) const {
  const auto found = std::ranges::find(members, wanted, &Member::name);
  return found != members.end() ? std::optional(static_cast<int>(found - members.begin())) : std::nullopt;
}

const Type* TypeTable::structure(std::string name, std::vector<Member> members, int breed) {
  Type& type = types_.emplace_back(make_structure(std::move(name), {}, std::move(members)));
  type.breed = breed;
  return &type;
}

const Type* TypeTable::agent(std::string name, int breed, const Type* body,
                             const std::vector<Member>& variables) {
  std::vector<Member> members{{"", body}, {"", &unsigned_type}};
  members.insert(members.end(), variables.begin(), variables.end());
  return structure(std::move(name), std::move(members), breed);
}

const Type* TypeTable::choice(std::string name, std::vector<std::string> choices) {
  // Two variables that list the same choices can be compared and assigned.
  const auto same = std::ranges::find(types_, choices, &Type::choices);
  if (same != types_.end()) return &*same;
  return &types_.emplace_back(Type{.kind = TypeKind::choice,
                                   .name = std::move(name),
                                   .kernel_name = "int",
                                   .choices = std::move(choices)});
}

Type& TypeTable::own(const Type* type) {
  return *std::ranges::find_if(types_.rbegin(), types_.rend(), [&](const Type& it) { return &it == type; });
}

const Type* TypeTable::find_or_add(Type type) {
  const auto same = std::ranges::find_if(types_, [&](const Type& it) {
    return it.kind == type.kind && it.element == type.element && it.length == type.length &&
           it.breed == type.breed;
  });
  return same != types_.end() ? &*same : &types_.emplace_back(std::move(type));
}

const Type* TypeTable::array_of(const Type* element, int length) {
  for (const Type* known : {&row_type, &rows_type}) {
    if (known->element == element && known->length == length) return known;
  }
  return find_or_add(make_array(element, length));
}

const Type* TypeTable::layer_of(const Type* element) {
  if (element == &int_type) return &layer_type;
  return find_or_add({.kind = TypeKind::layer,
                      .name = "layer of " + element->name,
                      .kernel_name = "int",
                      .element = element});
}

const Type* TypeTable::id_of(int breed, const std::string& name) {
  return find_or_add({.kind = TypeKind::agent_id, .name = name, .kernel_name = "int", .breed = breed});
}

}  // namespace myxo::agents
