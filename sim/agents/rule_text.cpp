#include "sim/agents/rule_text.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/text.hpp"

namespace myxo {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

// Walks the tokens once, noting functions and calls, and rewriting the tokens in place.
class RuleText::Reader {
 public:
  Reader(RuleText& rules, std::string_view text, const Declared& has)
      : rules_(rules), tokens_(read_tokens(rules.file_, text)) {
    drop_false_branches(tokens_, has);
  }

  void read() {
    for (std::size_t i = 0; i < tokens_.size();)
      i = tokens_[i].text == "#" ? read_directive(i) : read_code(i);
    if (depth_ > 0) refuse(opening_, "this '{' is never closed");
    if (!statement_.empty()) refuse(statement_.back(), "the file ends in the middle of a declaration");
    for (const Token& token : tokens_) rules_.code_ += token.before + token.text;
  }

 private:
  [[noreturn]] void refuse(const Token& token, const std::string& cause,
                           const std::string& advice = {}) const {
    throw Error::input({rules_.file_, token.line}, cause, advice);
  }

  std::string_view text_at(std::size_t i) const {
    return i < tokens_.size() ? tokens_[i].text : std::string_view{};
  }

  // Of the call whose bracket is token `i`.
  int count_arguments(std::size_t i) const {
    int count = text_at(i + 1) == ")" ? 0 : 1;
    for (int depth = 1; depth > 0 && ++i < tokens_.size();) {
      if (text_at(i) == ";") return -1;
      depth += static_cast<int>(text_at(i) == "(") - static_cast<int>(text_at(i) == ")");
      count += static_cast<int>(depth == 1 && text_at(i) == ",");
    }
    return count;
  }

  void rewrite(std::size_t i, const std::string& caller) {
    Token& token = tokens_[i];
    if (token.text == "double")
      refuse(token, "rules cannot use double, which not every device has", "Use float.");
    if (static_cast<unsigned char>(token.text.front()) > 127 || is_one_of(token.text, {"\"", "'"})) {
      refuse(token, "outside comments, rules may hold only plain letters, digits and signs");
    }
    if (is_name(token.text)) {
      if (text_at(i + 1) == "(" || rules_.calls_.contains(token.text))
        rules_.calls_[caller].insert(token.text);
      if (text_at(i + 1) == "(")
        rules_.subjects_[{caller, token.text}].emplace(text_at(text_at(i + 2) == "w" ? i + 4 : i + 2),
                                                       token.line);
      token.text = prefixed(token.text);
    } else if (is_number(token.text) && !lower_case(token.text).starts_with("0x") &&
               token.text.find_first_of(".eE") != std::string::npos) {
      token.text = exact_float(token);
    }
  }

  // Compilers disagree on how to round a decimal that lies midway between two floats, so they get bits.
  std::string exact_float(const Token& token) const {
    const auto value = parse_number<float>(token.text.substr(0, token.text.find_last_not_of("fF") + 1));
    if (!value) refuse(token, fmt::format("{} is not a number that a float can hold", token.text));
    return fmt::format("float_from({}u)", std::bit_cast<std::uint32_t>(*value));
  }

  std::size_t read_directive(std::size_t i) {
    const std::string_view word = text_at(i + 1);
    if (!is_one_of(word, {"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif"})) {
      refuse(tokens_[i], fmt::format("rules cannot use #{}", word));
    }
    const std::string macro(word == "define" ? text_at(i + 2) : "");
    for (i += 2; i < tokens_.size() && !tokens_[i].starts_line; ++i) rewrite(i, macro);
    rules_.calls_[macro].erase(macro);
    return i;
  }

  std::size_t read_code(std::size_t i) {
    const Token token = tokens_[i];
    if (depth_ == 0 && is_one_of(token.text, {"static", "inline"})) {
      tokens_[i].text.clear();
      return i + 1;
    }
    if (depth_ == 0 && (token.text == "{" || token.text == ";")) {
      end_heading(token);
    } else if (depth_ == 0) {
      if (statement_.empty()) statement_start_ = i;
      statement_.push_back(token);
    }
    if (token.text == "{" && depth_++ == 0) opening_ = token;
    if (token.text == "}" && --depth_ < 0) refuse(token, "this '}' closes nothing");
    if (depth_ > 0 && is_name(token.text) && text_at(i + 1) == "(" && count_arguments(i + 1) >= 0)
      rules_.every_call_.push_back({token.text, token.line, count_arguments(i + 1)});
    rewrite(i, depth_ > 0 ? function_ : "");
    return i + 1;
  }

  // What stands outside all braces is a type, or a function's heading.
  void end_heading(const Token& end) {
    if (statement_.empty()) return;
    function_.clear();
    if (is_one_of(statement_.front().text, {"typedef", "struct", "enum"})) {
      if (end.text == ";") statement_.clear();
      return;
    }
    const auto open = std::ranges::find(statement_, "(", &Token::text);
    if (open == statement_.end() || open - statement_.begin() < 2 || statement_.back().text != ")" ||
        std::ranges::count(statement_, "=", &Token::text) > 0) {
      refuse(statement_.front(), "only functions and types may stand outside a function",
             "For a constant, use #define or a parameter.");
    }
    tokens_[statement_start_].before += "FUNCTION ";
    if (end.text == "{") add_function(open);
    statement_.clear();
  }

  void add_function(std::vector<Token>::iterator open) {
    RuleFunction function{(open - 1)->text, (open - 1)->line, (open - 2)->text, open->is_in_doubt};
    std::string type;
    for (auto token = open + 1; token + 1 < statement_.end(); ++token) {
      if (is_one_of((token + 1)->text, {",", ")"})) {
        function.parameter_types.push_back(std::exchange(type, {}));
      } else if (!is_one_of(token->text, {",", "const"})) {
        type += token->text;
      }
    }
    function_ = function.name;
    rules_.functions_.push_back(std::move(function));
  }

  RuleText& rules_;
  std::vector<Token> tokens_;
  int depth_ = 0;
  Token opening_;
  std::vector<Token> statement_;
  std::size_t statement_start_ = 0;
  std::string function_;
};

RuleText::RuleText(std::string file, std::string_view text, const Declared& has) : file_(std::move(file)) {
  Reader(*this, text, has).read();
  if (functions_.empty()) throw Error::input({file_}, "the rules hold no functions");
  for (const RuleFunction& function : functions_) {
    if (reaches(function.name, function.name)) {
      throw Error::input({file_, function.line},
                         fmt::format("{} calls itself, which a GPU cannot do", function.name), "Use a loop.");
    }
  }
}

const RuleFunction* RuleText::find(std::string_view name) const {
  const auto found = std::ranges::find(functions_, name, &RuleFunction::name);
  return found == functions_.end() ? nullptr : &*found;
}

std::vector<std::string> RuleText::function_names() const {
  std::vector<std::string> names(functions_.size());
  std::ranges::transform(functions_, names.begin(), &RuleFunction::name);
  return names;
}

std::vector<RuleCall> RuleText::calls_of_words() const {
  std::vector<RuleCall> calls = every_call_;
  std::erase_if(
      calls, [&](const RuleCall& call) { return find(call.name) != nullptr || calls_.contains(call.name); });
  return calls;
}

std::set<std::string> RuleText::callees_of(const std::string& function) const {
  std::set<std::string> seen;
  std::vector<std::string> waiting{function};
  while (!waiting.empty()) {
    const auto calls = calls_.find(waiting.back());
    waiting.pop_back();
    if (calls == calls_.end()) continue;
    for (const std::string& callee : calls->second) {
      if (seen.insert(callee).second) waiting.push_back(callee);
    }
  }
  return seen;
}

bool RuleText::reaches(const std::string& function, const std::string& word) const {
  return callees_of(function).contains(word);
}

std::map<std::string, int> RuleText::subjects_of(const std::string& function, const std::string& word) const {
  std::set<std::string> callers = callees_of(function);
  callers.insert(function);
  std::map<std::string, int> all;
  for (const std::string& caller : callers) {
    if (const auto found = subjects_.find({caller, word}); found != subjects_.end())
      all.insert(found->second.begin(), found->second.end());
  }
  return all;
}

bool RuleText::is_keyword(std::string_view name) {
  return is_one_of(name, {"void",   "bool", "int",     "unsigned", "float",  "const", "true",     "false",
                          "if",     "else", "for",     "while",    "do",     "break", "continue", "return",
                          "switch", "case", "default", "typedef",  "struct", "enum",  "defined"});
}

std::string RuleText::prefixed(std::string_view name) {
  // `x` and `y` are members of the engine's own types, and `w` is the world that param() reads.
  return std::string(is_keyword(name) || is_one_of(name, {"x", "y", "w"}) ? "" : "rule_").append(name);
}

}  // namespace myxo
