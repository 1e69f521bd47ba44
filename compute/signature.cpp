#include "compute/signature.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace myxo {
namespace {

std::size_t size_of_type(std::string_view type) {
  constexpr auto sizes = std::to_array<std::pair<std::string_view, std::size_t>>({{"char", 1},
                                                                                  {"uchar", 1},
                                                                                  {"short", 2},
                                                                                  {"ushort", 2},
                                                                                  {"int", 4},
                                                                                  {"uint", 4},
                                                                                  {"long", 8},
                                                                                  {"ulong", 8},
                                                                                  {"float", 4},
                                                                                  {"double", 8},
                                                                                  {"float2", 8},
                                                                                  {"float4", 16},
                                                                                  {"Quat", 16},
                                                                                  {"Mat4", 64}});
  for (const auto& [name, size] : sizes) {
    if (name == type) return size;
  }
  return 0;
}

// The source without line comments, and with continued lines joined.
std::string plain_code(std::string_view source) {
  std::string code;
  for (const std::string_view line : split(source, '\n'))
    code.append(line.substr(0, line.find("//"))) += '\n';
  return replace_all(std::move(code), "\\\n", " ");
}

KernelParameter read_parameter(std::string_view text) {
  const auto name_length =
      std::ranges::find_if_not(text.rbegin(), text.rend(), is_name_character) - text.rbegin();
  const std::string name(text.substr(text.size() - name_length));
  std::string_view type = trim(text.substr(0, text.size() - name_length));
  if (type.starts_with("const ")) type.remove_prefix(6);

  if (type.starts_with("GLOBAL"))
    return {name, Argument::Kind::buffer, "buffer", 0, replace_all(std::string(type), "RESTRICT", "")};
  if (type.starts_with("IMAGE_")) return {name, Argument::Kind::image, "image"};
  if (type.starts_with("LOCAL_ARRAY")) return {name, Argument::Kind::local, "local memory"};
  return {name, Argument::Kind::value, std::string(type), size_of_type(type)};
}

std::string_view macro_body(std::string_view code, std::string_view name) {
  const std::string definition = std::string("#define ").append(name) + ' ';
  const std::size_t at = code.find(definition);
  if (at == std::string_view::npos) return {};
  code.remove_prefix(at + definition.size());
  return code.substr(0, code.find('\n'));
}

void read_parameters(std::string_view list, std::string_view code, Signature& signature) {
  for (const std::string_view part : split(list, ',')) {
    const std::string_view text = trim(part);
    if (text.empty()) continue;
    // A lone word is a macro for parameters that several kernels share.
    if (std::ranges::all_of(text, is_name_character)) {
      read_parameters(macro_body(code, text), code, signature);
    } else {
      signature.push_back(read_parameter(text));
    }
  }
}

}  // namespace

std::map<std::string, Signature> read_signatures(std::string_view source) {
  constexpr std::string_view opening = "KERNEL void ";
  const std::string text = plain_code(source);
  const std::string_view code = text;
  std::map<std::string, Signature> signatures;
  for (std::size_t at = code.find(opening); at != std::string_view::npos; at = code.find(opening, at)) {
    at += opening.size();
    const std::size_t open = code.find('(', at);
    const std::size_t close = code.rfind(')', code.find('{', at));
    if (open >= close) continue;
    const std::string name(trim(code.substr(at, open - at)));
    read_parameters(code.substr(open + 1, close - open - 1), code, signatures[name]);
  }
  return signatures;
}

}  // namespace myxo
