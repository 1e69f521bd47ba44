#include "compute/parts.hpp"

#include <fmt/core.h>
#include <map>
#include <set>
#include "compute/code_cache.hpp"

namespace myxo {
namespace {

std::string digest_of(const std::string& text) {
  return fmt::format("{:016x}", std::hash<std::string>{}(text));
}

}  // namespace

std::string joined_parts(std::span<const ProgramPart> parts) {
  std::set<std::string_view> taken;
  std::string text;
  for (const ProgramPart& part : parts) {
    if (taken.insert(part.kernel).second) text += part.text;
  }
  return text;
}

std::vector<Kernel> compile_parts(Device& device, const Source& prelude, std::span<const ProgramPart> parts) {
  constexpr std::size_t most_entries = 4000;
  const Path kernels = CodeCache::usual_folder();
  // It leads from a part to the digest of its program's parts, and from that digest to their text.
  const CodeCache cache(kernels.empty() ? kernels : kernels.parent_path() / "parts", most_entries);
  const std::string common = digest_of(device.description() + prelude.text());

  std::vector<std::string> texts(parts.size());
  std::vector<ProgramPart> fresh;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (const auto digest = cache.find(common + digest_of(parts[i].text)))
      texts[i] = cache.find(*digest).value_or("");
    if (texts[i].find(parts[i].text) != std::string::npos) continue;
    texts[i].clear();
    fresh.push_back(parts[i]);
  }
  const std::string fresh_text = joined_parts(fresh);

  std::map<std::string_view, Program> programs;
  std::vector<Kernel> result;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string& text = texts[i].empty() ? fresh_text : texts[i];
    if (!programs.contains(text))
      programs.emplace(text, device.compile(Source(prelude).append("rules", text)));
    result.push_back(programs.at(text).kernel(parts[i].kernel));
  }
  if (!fresh.empty()) cache.keep(digest_of(fresh_text), fresh_text);
  for (const ProgramPart& part : fresh) cache.keep(common + digest_of(part.text), digest_of(fresh_text));
  return result;
}

}  // namespace myxo
