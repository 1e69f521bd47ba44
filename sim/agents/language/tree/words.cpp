#include "sim/agents/language/tree/words.hpp"

#include <map>
#include "base/text.hpp"

namespace myxo::agents {
namespace {

const Type* type_in_signature(std::string_view name, const Space& space) {
  for (const Type* type : {types::nothing, types::unsigned_integer, types::cursor, space.body}) {
    if (type->name == name) return type;
  }
  return space.type_named(name);
}

WordParameter read_word_parameter(std::string_view text, const Space& space) {
  using enum WordParameter::Kind;
  const std::vector<std::string_view> parts = split(trim(text), ' ');
  std::string_view type = parts.front();
  WordParameter parameter{.name = std::string(parts.back()),
                          .is_reference = type.ends_with('&') || type.ends_with('*'),
                          .is_changed = type.ends_with('&')};
  type.remove_suffix(parameter.is_reference ? 1 : 0);
  for (const auto& [spelt, kind] : {std::pair{"whole", whole},
                                    {"agent", agent},
                                    {"breed", breed},
                                    {"name", name},
                                    {"w", world},
                                    {"self", self},
                                    {"here", here}}) {
    if (type == spelt) parameter.kind = kind;
  }
  if (parameter.kind == value) parameter.type = type_in_signature(type, space);
  return parameter;
}

struct WordTable {
  WordTable(std::span<const WordEntry> entries, const Space& space, bool is_inner = false) {
    std::string_view topic;
    for (const WordEntry& entry : entries) {
      if (entry.signature.empty()) {
        topic = entry.help;
      } else {
        words.emplace_back(entry, space).topic = topic;
      }
    }
    for (Word& word : words) {
      word.is_inner = is_inner;
      if (word.dimensions != (space.is_3d ? Dimensions::only_2d : Dimensions::only_3d))
        by_name[word.name].push_back(&word);
    }
  }

  std::vector<Word> words;
  std::map<std::string_view, std::vector<const Word*>> by_name;
};

const WordTable& table_of(Spelling spelling, const Space& space) {
  if (space.is_3d) {
    static const WordTable model(model_word_entries(), space);
    return model;
  }
  static const WordTable model(model_word_entries(), space);
  static const WordTable c(c_word_entries(), space);
  return spelling == Spelling::model ? model : c;
}

}  // namespace

Word::Word(const WordEntry& entry, const Space& space)
    : code(entry.code), effects(entry.effects), help(entry.help), dimensions(entry.dimensions) {
  const std::string_view text = entry.signature;
  const std::size_t gap = text.find(' ');
  const std::size_t open = text.find('(');
  result = type_in_signature(text.substr(0, gap), space);
  name = text.substr(gap + 1, open - gap - 1);
  const std::string_view list = text.substr(open + 1, text.size() - open - 2);
  if (list.empty()) return;
  for (const std::string_view parameter : split(list, ','))
    parameters.push_back(read_word_parameter(parameter, space));
}

std::string Word::usage() const {
  std::vector<std::string> written;
  for (const WordParameter& parameter : parameters) {
    if (!parameter.is_implicit()) written.push_back(parameter.name);
  }
  return written.empty() ? name : fmt::format("{}({})", name, join(written, ", "));
}

const WordParameter& Word::argument(std::size_t index) const {
  using enum WordParameter::Kind;
  return *std::ranges::find_if(parameters, [&](const WordParameter& it) {
    return it.kind != world && it.kind != breed && it.kind != WordParameter::Kind::name && index-- == 0;
  });
}

bool Word::is_pure() const {
  constexpr std::uint32_t only_reads = effect::reads_head_counts | effect::reads_counts |
                                       effect::reads_population | effect::reads_statistic |
                                       effect::reads_table | effect::reads_param_table;
  return (effects & ~only_reads) == 0 && result != types::nothing &&
         code.find('@') == std::string_view::npos &&
         std::ranges::none_of(parameters, &WordParameter::is_changed);
}

std::span<const Word> words_of(Spelling spelling) {
  return table_of(spelling, Space::of(false)).words;
}

std::vector<const Word*> words_named(Spelling spelling, std::string_view name, const Space& space) {
  const auto& by_name = table_of(spelling, space).by_name;
  const auto found = by_name.find(name);
  return found != by_name.end() ? found->second : std::vector<const Word*>();
}

const Word& inner_word(std::string_view name, const Space& space) {
  static const WordTable flat(inner_word_entries(), Space::of(false), true);
  static const WordTable volume(inner_word_entries(), Space::of(true), true);
  return *(space.is_3d ? volume : flat).by_name.at(name).front();
}

}  // namespace myxo::agents
