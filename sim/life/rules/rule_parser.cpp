// Parses the spellings of a rule that Golly accepts, and names the families of rules that Myxo cannot run.

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "sim/life/rules/arrangements.hpp"
#include "sim/life/rules/box.hpp"

namespace myxo::life {
namespace {

constexpr int most_states = 256;
constexpr std::size_t longest_spelling = 1000;
constexpr const char* usual_forms = "Write one as B3/S23, B2/S34H, B2/S/3 or B2-a/S12.";

// Returns the text in lower case, without spaces or apostrophes.
std::string normalised(std::string_view text) {
  std::string plain = lower_case(text);
  std::erase_if(plain, [](unsigned char letter) { return std::isspace(letter) != 0 || letter == '\''; });
  return plain;
}

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool starts_with_number(std::string_view text, char after) {
  return text.size() > 1 && text[0] == after && is_digit(text[1]);
}

// The texts of a rule's births, survivals and number of states.
struct Parts {
  std::optional<std::string> birth;
  std::optional<std::string> survival;
  std::optional<std::string> states;
};

class RuleParser {
 public:
  RuleParser(std::string_view text, const Place& place) : given_(trim(text)), place_(place) {}

  Rule read() {
    if (given_.size() > longest_spelling)
      throw error(fmt::format("has more than {} characters", longest_spelling));
    const std::string plain = normalised(given_);
    const std::size_t colon = plain.find(':');
    std::string body = plain.substr(0, colon);
    if (colon != std::string::npos) read_bounds(std::string_view(plain).substr(colon + 1));
    rule_.has_history = body.ends_with("history");
    if (rule_.has_history) body.resize(body.size() - std::string_view("history").size());
    for (const NamedRule& named : named_rules()) {
      if (normalised(named.name) == body) body = normalised(named.rule);
    }
    refuse_other_families(body);
    read_body(body);
    return rule_;
  }

 private:
  Error error(const std::string& cause) const {
    return Error::input(place_, fmt::format("the rule '{}' {}", shown(), cause), usual_forms);
  }

  Error unsupported(std::string_view kind) const {
    return Error::input(place_, fmt::format("the rule '{}' {}, which Myxo cannot run", shown(), kind));
  }

  std::string shown() const {
    return given_.size() > 60 ? fmt::format("{}...", given_.substr(0, 57)) : given_;
  }

  void read_bounds(std::string_view text) {
    if (text.starts_with('k')) throw unsupported("is on a Klein bottle");
    if (text.starts_with('c')) throw unsupported("is on a cross-surface");
    if (text.starts_with('s')) throw unsupported("is on a sphere");
    if (text.starts_with('t') && text.find_first_of("+-") != std::string_view::npos)
      throw unsupported("is on a shifted torus");
    const auto sides = split(text.substr(std::min<std::size_t>(1, text.size())), ',');
    const auto width = parse_number<std::int64_t>(sides.front());
    const auto height = parse_number<std::int64_t>(sides.back());
    if (!(text.starts_with('t') || text.starts_with('p')) || sides.size() > 2 || !width || !height ||
        std::min(*width, *height) < 0) {
      throw Error::input(place_, fmt::format("the bounds of the rule '{}' cannot be read", shown()),
                         "Write :T64,48 for a torus, or :P64,48 for dead edges.");
    }
    if (std::max(*width, *height) > longest_side) {
      throw Error::input(
          place_, fmt::format("the rule '{}' has a side of more than {} cells", shown(), longest_side));
    }
    if (*width + *height == 0) return;
    rule_.bounds = {text.starts_with('t') ? Edge::wrap : Edge::dead,
                    {static_cast<int>(*width), static_cast<int>(*height)}};
  }

  void refuse_other_families(std::string_view body) const {
    if (body.empty()) throw error("is empty");
    if (body.starts_with("map")) throw unsupported("is a MAP rule");
    if (starts_with_number(body, 'r') || (is_digit(body[0]) && std::ranges::count(body, ',') == 4))
      throw unsupported("is a Larger than Life rule");
    if (starts_with_number(body, 'w')) throw unsupported("is one of Wolfram's one-dimensional rules");
    const auto begins_counts = [](std::string_view rest) {
      return rest.empty() || is_digit(rest[0]) || rest[0] == '/' || rest[0] == '_';
    };
    // A rule begins with at most two of the letters B, S and G, as "BS2" does. Any other word names a rule
    // table.
    const std::size_t letters = std::min({body.find_first_not_of("bsg"), body.size(), std::size_t{2}});
    if (begins_counts(body.substr(letters))) return;
    std::vector<std::string> names;
    for (const NamedRule& named : named_rules()) names.push_back(lower_case(named.name));
    const auto nearest = nearest_name(lower_case(given_), names);
    throw Error::input(place_,
                       fmt::format("the rule '{}' names a rule table, which Myxo cannot run", shown()),
                       nearest ? suggest(lower_case(given_), names) : usual_forms);
  }

  // B, S or G says which part follows. Parts without a letter come in the order survival, birth, states.
  Parts split_parts(std::string body) const {
    body = replace_all(replace_all(std::move(body), "_", "/"), "/c", "/g");
    std::vector<std::string> pieces(1);
    for (const char letter : body) {
      const bool names_part = letter == 'b' || letter == 's' || letter == 'g';
      if (letter == '/' || (names_part && !pieces.back().empty())) pieces.emplace_back();
      if (letter != '/') pieces.back() += letter;
    }
    Parts parts;
    std::vector<std::string> unnamed;
    for (const std::string& piece : pieces) {
      auto* part = piece.starts_with('b')   ? &parts.birth
                   : piece.starts_with('s') ? &parts.survival
                   : piece.starts_with('g') ? &parts.states
                                            : nullptr;
      if (part != nullptr && part->has_value()) throw error("gives one of its parts twice");
      if (part != nullptr) *part = piece.substr(1);
      if (part == nullptr) unnamed.push_back(piece);
    }
    if (pieces.size() > 3) throw error("has too many parts");
    if (pieces.size() == 1 && !parts.birth && !parts.survival) throw error("has neither B, S nor a slash");
    auto next = unnamed.begin();
    for (auto* part : {&parts.survival, &parts.birth, &parts.states}) {
      if (!part->has_value() && next != unnamed.end()) *part = *next++;
    }
    return parts;
  }

  void read_body(std::string body) {
    // The letter of the neighbourhood may stand before the number of states, or after it.
    const std::size_t mark = body.find_first_of("vh");
    const char suffix = mark == std::string::npos ? ' ' : body[mark];
    if (suffix != ' ') body.erase(mark, 1);
    const unsigned neighbours = suffix == 'v'   ? four_neighbours
                                : suffix == 'h' ? six_neighbours
                                                : eight_neighbours;

    const Parts parts = split_parts(body);
    const RuleTable birth = read_counts(parts.birth.value_or(""), neighbours);
    const RuleTable survival = read_counts(parts.survival.value_or(""), neighbours);
    for (unsigned cells = 0; cells < neighbourhoods; ++cells)
      rule_.lives[cells] = ((cells & centre_bit) != 0 ? survival : birth)[cells & eight_neighbours];
    if (parts.states) rule_.states = parse_number<int>(*parts.states).value_or(0);
    if (rule_.states < 2 || rule_.states > most_states)
      throw error(fmt::format("must have from 2 to {} states", most_states));
    if (rule_.states > 2 && birth[0]) throw unsupported("is a Generations rule with B0");
    if (rule_.states > 2 && rule_.has_history) throw unsupported("is a Generations rule with History");

    const std::string births = spell_counts(birth, neighbours);
    const std::string survivals = spell_counts(survival, neighbours);
    rule_.name = rule_.states == 2 ? fmt::format("B{}/S{}", births, survivals)
                                   : fmt::format("{}/{}/{}", survivals, births, rule_.states);
    if (suffix != ' ') rule_.name += suffix == 'v' ? "V" : "H";
  }

  // The arrangements that a text such as "2-a34q" stands for.
  RuleTable read_counts(std::string_view text, unsigned neighbours) const {
    RuleTable all;
    RuleTable lettered;  // All the arrangements of the counts that have appeared with letters.
    while (!text.empty()) {
      if (!is_digit(text[0])) throw error(fmt::format("has '{}' where a count belongs", text[0]));
      const int count = text[0] - '0';
      if (count > std::popcount(neighbours))
        throw error(fmt::format("counts {} of {} neighbours", count, std::popcount(neighbours)));
      std::string_view letters = text.substr(1, text.find_first_of("0123456789", 1) - 1);
      text.remove_prefix(1 + letters.size());
      const bool excludes = letters.starts_with('-');
      if (excludes) letters.remove_prefix(1);
      if (excludes && letters.empty()) throw error("has no letter after its '-'");
      if (!letters.empty() && neighbours != eight_neighbours)
        throw unsupported("is an isotropic rule on four or six neighbours");

      // Golly does not take "2-a2a" for the union of the two.
      const RuleTable whole = arrangements_counting(count, neighbours);
      if (((letters.empty() ? lettered : lettered | all) & whole).any())
        throw error(fmt::format("gives the count {} twice", count));
      if (!letters.empty()) lettered |= whole;

      RuleTable picked;
      for (const char letter : letters) {
        const RuleTable named = arrangements_of(count, letter);
        if (named.none()) throw error(fmt::format("has '{}', which is no arrangement of {}", letter, count));
        picked |= named;
      }
      all |= excludes || letters.empty() ? whole & ~picked : picked;
    }
    return all;
  }

  std::string given_;
  const Place& place_;
  Rule rule_;
};

}  // namespace

Rule Rule::parse(std::string_view text, const Place& place) {
  return RuleParser(text, place).read();
}

}  // namespace myxo::life
