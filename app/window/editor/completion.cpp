#include "app/window/editor/completion.hpp"

#include <algorithm>
#include <set>

#include "app/window/toolkit/formatting.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

// The names whose settings may be written at `position`, as "trail" has those of trail.evaporation. The empty
// name has the model's own parameters.
std::set<std::string> owners_at(const ScannedCode& code, std::size_t position) {
  if (code.language().has_tables) {
    std::string owner;
    for (const CodeToken& token : code.tokens()) {
      if (token.kind != CodeToken::Kind::heading || token.begin >= position) continue;
      const std::string_view heading = code.text_of(token);
      owner = lower_case(trim(split(heading.substr(1, heading.find(']') - 1), '.').back()));
    }
    return {owner == "params" ? "" : owner};
  }
  // A declaration has its settings in brackets after its name, as in "field trail (evaporation = 0.1)".
  std::set<std::string> owners{""};
  const CodeToken* bracket = code.open_parenthesis(position);
  const CodeToken* space = bracket != nullptr && bracket->begin > 0 ? bracket - 1 : nullptr;
  if (space != nullptr && space->kind == CodeToken::Kind::space) {
    if (const CodeToken* name = code.name_before(space->begin))
      owners.insert(lower_case(code.text_of(*name)));
  }
  return owners;
}

// The scene's names come first, since they hide the language's words.
std::vector<WordHelp> words_at(const ScannedCode& code, std::size_t position, const Parameters& parameters) {
  const std::set<std::string> owners = owners_at(code, position);
  std::vector<WordHelp> words;
  std::set<std::string> parts;
  for (const Parameter& parameter : parameters.all()) {
    const std::size_t dot = parameter.name.rfind('.');
    const std::string owner = dot == std::string::npos ? "" : parameter.name.substr(0, dot);
    const std::string name = parameter.name.substr(dot + 1);
    if (!owner.empty() && std::ranges::all_of(owner, is_name_character)) parts.insert(owner);
    if (!owners.contains(owner) || !std::ranges::all_of(name, is_name_character)) continue;
    words.push_back(
        {name,
         std::string(trim(fmt::format("{} = {} {}", name, first_bytes(readable_value(parameter.value), 40),
                                      parameter.unit))),
         parameter.help});
  }
  words.insert(words.end(), code.language().words.begin(), code.language().words.end());
  if (!code.language().has_tables) {
    for (const std::string& part : parts) words.push_back({part});
  }
  return words;
}

}  // namespace

Completion complete(const ScannedCode& code, std::size_t cursor, const Parameters& parameters) {
  const CodeToken* last = cursor > 0 ? code.token_at(cursor - 1) : nullptr;
  const CodeToken* own = code.name_before(cursor);
  const bool is_between =
      last == nullptr || last->kind == CodeToken::Kind::space || last->kind == CodeToken::Kind::sign;
  if (own != nullptr ? own->end != cursor : !is_between) return {cursor};

  Completion found{own != nullptr ? own->begin : cursor};
  const std::string_view typed = own != nullptr ? code.text_of(*own) : "";
  const std::string start = lower_case(typed);
  std::set<std::string> offered;
  const auto consider = [&](const WordHelp& word) {
    const std::string name = lower_case(word.name);
    if (code.is_same_name(word.name, typed)) {
      found.is_whole = true;
    } else if ((name.starts_with(start) || name.find("_" + start) != std::string::npos) &&
               offered.insert(code.language().ignores_case ? name : word.name).second) {
      found.offers.push_back(word);
    }
  };
  std::ranges::for_each(words_at(code, cursor, parameters), consider);
  for (const CodeToken& token : code.tokens()) {
    if (token.kind == CodeToken::Kind::name && &token != own) consider({std::string(code.text_of(token))});
  }
  std::ranges::sort(found.offers, {}, [&](const WordHelp& word) {
    return std::tuple(!lower_case(word.name).starts_with(start), start.empty() ? 0 : word.name.size(),
                      std::string_view(word.name));
  });
  return found;
}

std::vector<WordHelp> help_on(const ScannedCode& code, const CodeToken& token, const Parameters& parameters) {
  if (token.kind != CodeToken::Kind::name) return {};
  std::vector<WordHelp> words = words_at(code, token.begin, parameters);
  std::erase_if(words, [&](const WordHelp& word) {
    return word.usage.empty() || !code.is_same_name(word.name, code.text_of(token));
  });
  return words;
}

std::vector<WordHelp> help_at_cursor(const ScannedCode& code, std::size_t cursor,
                                     const Parameters& parameters) {
  const CodeToken* name = code.name_before(cursor);
  if (name != nullptr) {
    if (std::vector<WordHelp> help = help_on(code, *name, parameters); !help.empty()) return help;
  }
  const CodeToken* bracket = code.open_parenthesis(cursor);
  name = bracket != nullptr ? code.name_before(bracket->begin) : nullptr;
  return name != nullptr ? help_on(code, *name, parameters) : std::vector<WordHelp>();
}

}  // namespace myxo
