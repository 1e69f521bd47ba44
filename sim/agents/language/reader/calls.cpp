#include "base/text.hpp"
#include "sim/agents/language/reader/reader.hpp"

namespace myxo::agents {

// A function of the model's own hides the word of its name.
bool RuleReader::is_word(const std::string& name) const {
  const auto word = words_.find(name);
  return word != words_.end() && !word->second.empty() && !headings_.contains(name);
}

Token RuleReader::read_call() {
  if (is_constant_) in_.refuse("this must be a constant, so it can call nothing");
  const Token& name = in_.take();
  functions_.back().calls[name.text];
  if (is_word(name.text)) return read_word_arguments(name);

  const auto heading = headings_.find(name.text);
  if (heading == headings_.end()) {
    std::vector<std::string> known;
    known.reserve(words_.size() + headings_.size());
    for (const auto& [word, parameters] : words_) known.push_back(word);
    for (const auto& [function, unused] : headings_) known.push_back(function);
    // Any two letters are near some other two.
    in_.refuse(name,
               fmt::format("there is no word '{}', and no function of that name above this line", name.text),
               name.text.size() > 2 && nearest_name(name.text, known)
                   ? suggest(name.text, known)
                   : "docs/reference/rules.md lists the words, and docs/guide/porting.md those that stand "
                     "for NetLogo's.");
  }
  if (in_.count_arguments() != heading->second.parameters.size())
    in_.refuse(name, fmt::format("{} is given the wrong number of arguments", name.text));
  in_.expect("(");
  in_.write("world");
  for (const Kind& kind : heading->second.parameters) {
    &kind == heading->second.parameters.data() ? in_.write(",") : in_.expect(",");
    read_argument(kind);
  }
  in_.expect(")");
  return {};
}

// What a word takes is told by what its macro calls it.
Token RuleReader::read_word_arguments(const Token& word) {
  const std::string_view list = words_.at(word.text);
  const std::vector<std::string_view> parameters = split(list.substr(1, list.size() - 2), ',');
  if (in_.count_arguments() != parameters.size()) {
    in_.refuse(word, fmt::format("{} is given the wrong number of arguments", word.text),
               fmt::format("It is called as {}{}.", word.text, list));
  }
  Token named;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    in_.expect(i == 0 ? "(" : ",");
    const std::string_view parameter = trim(parameters[i]);
    if (parameter == "Type" || parameter == "name") {
      const bool is_subject = named.text.empty();
      named = in_.take_name();
      if (is_subject) functions_.back().calls[word.text].emplace(named.text, named.line);
    } else if (word.text.ends_with("_global") && declared_.ints.contains(named.text)) {
      read_checked("WHOLE", &RuleReader::read_assignment);
    } else {
      const bool is_pointer = parameter == "self" || parameter == "other" || (parameter == "w" && i == 0);
      read_argument(is_pointer ? Kind::pointer : Kind::value);
    }
  }
  in_.expect(")");
  return named;
}

void RuleReader::read_argument(Kind kind) {
  // If no pointer is wanted, or another kind, the compiler says so.
  if (is(in_.peek().text, Kind::pointer) && (in_.at(",", 1) || in_.at(")", 1))) {
    in_.take();
    return;
  }
  if (kind == Kind::value) return read_assignment();

  const char* wanted =
      kind == Kind::pointer
          ? "this argument must be the name of a pointer, such as w or self, or & and a variable"
          : "this argument must be an array, by its name";
  if (kind == Kind::array_parameter) {
    in_.write("&");
  } else if (!in_.accept("&")) {
    in_.refuse(wanted);
  }
  if (find(in_.peek().text) == nullptr || in_.at("(", 1)) in_.refuse(wanted);
  read_chain();
  if (!in_.at(",") && !in_.at(")")) in_.refuse(wanted);
}

}  // namespace myxo::agents
