#include "sim/agents/params.hpp"

namespace myxo {

std::string declare_params(const Model& model, const Parameters& parameters) {
  std::string code;
  std::string members;
  for (const std::string& name : model.params) {
    const Parameter& parameter = parameters.at(name);
    const char* type = std::holds_alternative<double>(parameter.value)   ? "float"
                       : std::holds_alternative<Colour>(parameter.value) ? "rule_Colour"
                                                                         : "int";
    members += fmt::format("{} {}; ", type, RuleText::prefixed(name));
    code += fmt::format("#define HAS_{} 1\n", RuleText::prefixed(name));
    for (std::size_t i = 0; i < parameter.choices.size(); ++i)
      code += fmt::format("enum {{ {0} = {1} }};\n#define HAS_{0} 1\n",
                          RuleText::prefixed(name + "_" + parameter.choices[i]), i);
  }
  return code + fmt::format("typedef struct {{ {}int end; }} Params;\n", members);
}

void PackedParams::update(Device& /*device*/, const Model& model, const Parameters& parameters) {
  std::vector<std::uint32_t> words;
  for (const std::string& name : model.params) {
    const Value& value = parameters.at(name).value;
    if (const auto* colour = std::get_if<Colour>(&value)) {
      for (int part = 0; part < 3; ++part) words.push_back(to_word(double{colour->linear()[part]}));
    } else {
      words.push_back(std::holds_alternative<std::string>(value) ? parameters.choice(name) : to_word(value));
    }
  }
  words.push_back(0);
  words_ = std::move(words);
}

}  // namespace myxo
