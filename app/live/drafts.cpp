#include "app/live/drafts.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "app/live/data_folder.hpp"
#include "app/live/trust.hpp"
#include "sim/scene/scene_copy.hpp"

namespace myxo {
namespace {

// A built-in scene is shown as the two files that its working copy would have.
std::vector<SceneText> as_edited(const std::vector<SceneText>& texts) {
  if (texts.empty() || !texts.front().built_in || !texts.back().is_rules) return texts;
  const std::string& file = texts.front().file;
  const SceneCopy copy = copy_scene(texts, Path(file).stem());
  return {{file, true, false, copy.toml}, {Path(file).replace_extension(".cl"), true, true, *copy.rules}};
}

void let_go_of_spare(Draft& draft) {
  draft.spare.reset();
  draft.spare_folder.reset();
  draft.in_spare.clear();
}

void drop_spare(Draft& draft) {
  if (draft.spare) draft.spare_folder->remove();
  let_go_of_spare(draft);
}

bool is_spare_stale(const Draft& draft) {
  return draft.is_modified() ? !draft.spare || draft.in_spare != draft.text : draft.spare.has_value();
}

void keep_spare(Draft& draft, const std::string& scene) {
  if (!is_spare_stale(draft)) return;
  if (!draft.is_modified()) {
    drop_spare(draft);
    return;
  }
  if (!draft.spare) {
    draft.spare = SpareCopy::make(draft.saved, scene);
    draft.spare_folder = std::make_shared<AutosaveFolder>(draft.spare->file.parent_path());
  }
  if (!draft.conflicts && !draft.spare->is_based_on(draft.saved)) draft.spare->write_note(draft.saved);
  write_file(draft.spare->file, draft.text);
  draft.in_spare = draft.text;
}

void find_offer(Draft& draft) {
  const std::vector<SpareCopy> spares = spare_copies();
  const auto latest =
      std::ranges::find_if(spares, [&](const SpareCopy& spare) { return spare.is_for(draft.saved); });
  draft.offer = latest != spares.end() ? std::optional(*latest) : std::nullopt;
}

void check_writable(const Draft& draft) {
  const std::string& file = draft.saved.file;
  if (draft.conflicts) throw Error::input({file}, "was changed elsewhere", "Choose which text to keep.");
  // Writing goes by a rename, which would replace even a file that is marked read-only.
  if (access(file.c_str(), F_OK) == 0 && access(file.c_str(), W_OK) != 0)
    throw Error::input({file}, "is read-only", "Save as makes a copy.");
}

}  // namespace

bool Drafts::is_modified() const {
  return std::ranges::any_of(drafts_, &Draft::is_modified);
}

void Drafts::follow(const std::vector<SceneText>& texts, const std::string& scene) {
  const std::vector<SceneText> sources = as_edited(texts);
  const auto is_of = [](const SceneText& source, const Draft& draft) {
    return source.file == draft.saved.file && source.built_in == draft.saved.built_in;
  };
  for (Draft& draft : drafts_) {
    if (std::ranges::none_of(sources, [&](const SceneText& source) { return is_of(source, draft); }))
      abandon(draft);
  }

  std::vector<Draft> drafts;
  for (const SceneText& source : sources) {
    const auto old = std::ranges::find_if(drafts_, [&](const Draft& draft) { return is_of(source, draft); });
    Draft& draft = drafts.emplace_back(old != drafts_.end() ? *old : Draft{.id = ++last_id_});
    if (draft.is_modified()) {
      draft.conflicts = source.text != draft.text && (draft.conflicts || source.text != draft.saved.text);
    } else if (draft.text != source.text) {
      draft.text = source.text;
      draft.conflicts = false;
    }
    draft.saved = source;
    if (old == drafts_.end()) find_offer(draft);
    // What a user's scene takes from a built-in one is changed by adding a line to the user's own.
    draft.is_shown = source.is_rules || !source.built_in || drafts.size() == 1;
  }
  drafts_ = std::move(drafts);
  scene_ = scene;
}

void Drafts::keep_spares() {
  for (Draft& draft : drafts_) keep_spare(draft, scene_);
}

bool Drafts::lacks_spares() const {
  return std::ranges::any_of(drafts_, is_spare_stale);
}

void Drafts::take_theirs(Draft& draft) {
  abandon(draft);
  draft.text = draft.saved.text;
  draft.conflicts = false;
}

void Drafts::restore_offer(Draft& draft) {
  const SpareCopy offer = std::exchange(draft.offer, std::nullopt).value();
  auto folder = std::make_shared<AutosaveFolder>(offer.file.parent_path());
  if (!folder->is_locked())
    throw Error::failure("another window has already restored or discarded that text");
  const std::string text = read_bytes(offer.file, UINT64_MAX);
  keep_spare(draft, scene_);
  draft.spare = offer;
  draft.spare_folder = std::move(folder);
  draft.text = draft.in_spare = text;
  draft.conflicts = draft.is_modified() && !offer.is_based_on(draft.saved);
  find_offer(draft);
}

void Drafts::discard_offer(Draft& draft) {
  AutosaveFolder(draft.offer.value().file.parent_path()).remove();
  find_offer(draft);
}

void Drafts::abandon(Draft& draft) {
  keep_spare(draft, scene_);
  if (draft.spare) abandoned_.push_back(draft.spare->file);
  let_go_of_spare(draft);
}

std::optional<Path> Drafts::save() {
  bool needs_copy = false;
  for (Draft& draft : drafts_) {
    if (!draft.is_modified()) continue;
    needs_copy = needs_copy || draft.saved.built_in;
    if (draft.saved.built_in) continue;
    check_writable(draft);
    write_file(draft.saved.file, draft.text);
    draft.saved.text = draft.text;
    drop_spare(draft);
  }
  if (!needs_copy) return std::nullopt;

  const std::string name = Path(drafts_.front().saved.file).stem();
  // A built-in scene's drafts already are a copy, which is saved even if it has mistakes.
  const SceneCopy copy = drafts_.front().saved.built_in ? SceneCopy{drafts_.front().text, drafts_.back().text}
                                                        : copy_scene(texts(), name);
  const Path folder = make_fresh_folder(data_folder("models"), name);
  Path toml = folder / (name + ".toml");
  write_file(folder / (name + ".cl"), copy.rules.value());
  write_file(toml, copy.toml);
  go_on_as(toml);
  return toml;
}

std::vector<SceneText> Drafts::texts() const {
  std::vector<SceneText> texts;
  for (const Draft& draft : drafts_) texts.emplace_back(draft.saved).text = draft.text;
  return texts;
}

void Drafts::save_as(const Path& toml) {
  write_copy(texts(), toml);
  go_on_as(toml);
}

void Drafts::go_on_as(const Path& toml) {
  const Path rules = Path(toml).replace_extension(".cl");
  trust_as_own(rules);

  // The drafts go on as those of the copy, so that the cursor and what can be undone stay as they are.
  for (Draft& draft : drafts_) {
    draft.saved.text = draft.text;
    draft.conflicts = false;
    drop_spare(draft);
  }
  drafts_.front().saved = {toml, false, false, drafts_.front().text};
  if (drafts_.back().saved.is_rules) drafts_.back().saved = {rules, false, true, drafts_.back().text};
}

std::vector<Path> Drafts::take_abandoned() {
  return std::exchange(abandoned_, {});
}

}  // namespace myxo
