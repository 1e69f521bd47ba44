#include "sim/kinds.hpp"

#include <algorithm>
#include <array>

#include "sim/agents/kind.hpp"
#include "sim/language.hpp"
#include "sim/life/kind.hpp"
#include "sim/membranes/kind.hpp"

namespace myxo {

std::span<const WorldKind> world_kinds() {
  // The first kind that matches a scene file opens it, so the kind that needs no table comes last.
  static const std::array kinds{
      life::world_kind(),
      membranes::world_kind(),
      agents::world_kind(),
  };
  return kinds;
}

const WorldKind& kind_of_scene(const std::function<bool(const std::string& table)>& has_table) {
  return *std::ranges::find_if(
      world_kinds(), [&](const WorldKind& kind) { return kind.table.empty() || has_table(kind.table); });
}

const WorldKind& kind_of_file(const Path& file) {
  for (const WorldKind& kind : world_kinds()) {
    if (kind.program && kind.program->recognises(file)) return kind;
  }
  // Pattern files have many extensions, or none.
  return kind_of_patterns();
}

const ModelFormat* model_format_of(const Path& file) {
  for (const WorldKind& kind : world_kinds()) {
    if (kind.model && extension_of(file) == kind.model->extension) return &*kind.model;
  }
  return nullptr;
}

const CatalogueFormat* catalogue_format_of(const Path& file) {
  for (const WorldKind& kind : world_kinds()) {
    if (kind.catalogue && extension_of(file) == kind.catalogue->extension) return &*kind.catalogue;
  }
  return nullptr;
}

const SceneFormat* scene_format_of(const Path& file) {
  for (const WorldKind& kind : world_kinds()) {
    const auto found = std::ranges::find(kind.scene_formats, extension_of(file), &SceneFormat::extension);
    if (found != kind.scene_formats.end()) return &*found;
  }
  return nullptr;
}

const CatalogueFormat* catalogue_format_of_text(std::string_view text) {
  for (const WorldKind& kind : world_kinds()) {
    if (kind.catalogue && kind.catalogue->recognises_text(text)) return &*kind.catalogue;
  }
  return nullptr;
}

const Language* language_with(std::string_view extension) {
  for (const WorldKind& kind : world_kinds()) {
    if (kind.languages == nullptr) continue;
    for (const Language& language : kind.languages()) {
      if (language.extension == extension) return &language;
    }
  }
  return nullptr;
}

bool is_program_text(const Path& file) {
  const std::optional<ProgramFormat>& format = kind_of_file(file).program;
  return format && extension_of(file) == format->editable_extension;
}

const WorldKind& kind_of_patterns() {
  return *std::ranges::find_if(world_kinds(), [](const WorldKind& kind) { return kind.pattern.has_value(); });
}

}  // namespace myxo
