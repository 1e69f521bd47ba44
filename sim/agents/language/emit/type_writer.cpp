#include "sim/agents/language/emit/type_writer.hpp"

namespace myxo::agents {
namespace {

using Leaves = std::vector<std::pair<std::string, const Type*>>;

void add_leaves(const std::string& path, const Type* type, Leaves& leaves) {
  if (!type->is_compound()) leaves.emplace_back(path, type);
  for (int part = 0; part < type->part_count(); ++part)
    add_leaves(path + TypeWriter::path_to(type, part), type->part(part), leaves);
}

}  // namespace

std::string TypeWriter::path_to(const Type* type, int part) {
  if (type->kind == Type::Kind::array) return fmt::format(".at[{}]", part);
  if (type->is_agent() && part < first_variable_member)
    return part == body_member ? ".body" : ".slot_plus_one";
  return type->kernel_name.empty() ? fmt::format(".m{}", part) : "." + type->members[part].name;
}

const std::string& TypeWriter::name_of(const Type* type) {
  if (!type->kernel_name.empty()) return type->kernel_name;
  if (const auto known = names_.find(type); known != names_.end()) return known->second;
  std::string members =
      type->kind == Type::Kind::array ? fmt::format("{} at[{}]; ", name_of(type->element), type->length) : "";
  for (int i = 0; i < std::ssize(type->members); ++i)
    members += fmt::format("{} {}; ", name_of(type->part(i)), path_to(type, i).substr(1));
  const std::string name = type->is_agent() ? fmt::format("Agent{}", type->breed)
                                            : fmt::format("Type{:016x}", std::hash<std::string>{}(members));
  declarations_ += fmt::format("#ifndef HAS_{0}\n#define HAS_{0}\ntypedef struct {{ {1}}} {0};\n{2}#endif\n",
                               name, members, type->is_agent() ? agent_functions(type, name) : "");
  return names_[type] = name;
}

std::string TypeWriter::agent_functions(const Type* type, const std::string& name) {
  Leaves leaves;
  for (int part = first_variable_member; part < type->part_count(); ++part)
    add_leaves("self" + path_to(type, part), type->part(part), leaves);
  std::string loads;
  std::string stores;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    const auto& [path, leaf] = leaves[i];
    const std::string word = fmt::format("state[index * {} + {}]", leaves.size(), i);
    // The state holds an agent as its id, or -1 for nobody.
    const int bias = leaf->kind == Type::Kind::agent_id ? 1 : 0;
    loads += leaf == types::real ? fmt::format("{} = float_from({}); ", path, word)
                                 : fmt::format("{} = (int)({} + {}); ", path, word, bias);
    stores += leaf == types::real
                  ? fmt::format("{} = bits_of(checked_value(w, {}, fault_bad_state, 0)); ", word, path)
                  : fmt::format("{} = (uint){} - {}; ", word, path, bias);
  }
  return fmt::format(
      R"(FUNCTION {0} load_{0}(GLOBAL const uint4* bodies, GLOBAL const uint* state, size_t index) {{
  {0} self; self.body = load_body(bodies, index); self.slot_plus_one = index + 1; {1}return self;
}}
FUNCTION void store_state_{0}(World* w, GLOBAL uint* state, size_t index, {0} self) {{
  {2}
}}
FUNCTION bool fetch_found_{0}(World* w, uint slot, {0}* other) {{
  *other = load_{0}(w->breed_views[{3}].bodies, w->breed_views[{3}].state, slot);
  return true;
}}
FUNCTION bool fetch_{0}(World* w, uint slot, {0}* other) {{
  {0} nobody = ALL_ZERO;
  *other = nobody;
  return slot != NO_SLOT && fetch_found_{0}(w, slot, other);
}}
)",
      name, loads, stores, type->breed);
}

}  // namespace myxo::agents
