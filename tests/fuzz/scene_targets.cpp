#include <algorithm>

#include "base/embedded.hpp"
#include "sim/agents/language/emit/launcher.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/saving/saved_scene.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/every_construct.hpp"

namespace myxo::fuzz {
namespace {

constexpr const char* every_parameter = R"(# A model with one of everything.
title = "Everything"
seed = 7
[world]
size = [20, 10]
[fields.scent]
drop = 1  # Each.
[layers.food]
[breeds.moth]
count = 3
state = { tired = false, meals = 0, fat = 0.5 }
[globals]
eaten = 0
[params]
reach = { value = 2.5, range = [0, 9], unit = "cells" }
legs = { value = 6, type = "int" }
hungry = true
start = { value = "ring", choices = ["ring", "dot"], effect = "restart" }
tint = { value = "#ff8800", effect = "view" }
wind = { value = [1, 0] }
turning = { value = [0, 0, 0, 1], type = "quat" }
warp = { value = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]] }
map = { value = "", type = "image" }
)";

constexpr const char* agents_script = R"([timeline]
length = 8
keys = '''
0 view.zoom=6 view.x=0.4 reach=3 legs=1 tint=#000000 turning=0,1,0,0 wind=0,1 view.speed=2
5 view.zoom=1 view.x=0.5 legs=9 tint=#ffffff turning=1,0,0,0 wind = 2, 3  # smooth
8 reach=9 hungry=false view.speed=3 linear
'''
titles = '''
0.5 3 "It is \"alive\"" x=0.4 y=0.2 size=0.1 colour=#ffcc00
'''
followers = 'view.glow bass 0.2 0.9'
music = "gone.wav"
music_start = 0.01
curves = '''
loudness 00ff80
bass 10ff20
middle 000000
treble ff0001
beats 00ffe0
'''
[take]
last_step = 240
events = '''
30 draw walls 3,2 4,6 radius=6 strength=2
31 to 8,3
31.5 set view.zoom=2 "view.style=plain"
40 erase 1,1
50 pace 12
90 set scent.evaporation=0.02 map=
'''
)";

constexpr const char* life_script = R"([take]
first_step = 3
events = '''
4 stamp 1 5,5
9 set life.rule=B36/S23 view.speed=4
'''
patterns = ["3o!"]
)";

constexpr const char* every_statement = R"(#define TWICE(a, b) ((a) + 2 * (b))
#if has(scent) && !defined(TWICE) || field_count << 1 > 0x1
typedef struct { int legs[3][2]; Vec way; } Body;
#elif 1
#else
#endif
#undef NOTHING
enum Mood { calm, wild = 2 };
float sum(const float row[2], int* count);
float sum(const float row[2], int* count) { *count >>= 1; return row[0] / row[*count % 2]; }
void moth_step(Moth* self, World* w) {
  Body body = {.way = vec(1, .5e1f)};
  float row[2] = {1, TWICE(2, 3u)};
  for (int i = 0; i < 2; ++i) { if (i) continue; else self->meals += (int)sum(row, &i); }
  switch (self->meals) { case wild: do body.legs[1][0]--; while (false); break; default: hatch(w, self, 1); }
  for_each_near(w, Moth, other, self, 3) add_to_global(w, eaten, other->tired ? 1 : ~0);
}
)";

std::string all_values(const Simulation& simulation) {
  std::string text;
  for (const Parameter& parameter : simulation.parameters().all()) {
    // A picture may have been copied.
    const auto* picture = std::get_if<Picture>(&parameter.value);
    if (parameter.in_force)
      text += fmt::format("{}={}\n", parameter.name,
                          to_text(picture != nullptr ? picture->size : parameter.value));
  }
  return text;
}

std::string text_of(const Script& script) {
  return to_toml(script.timeline) + to_toml(script.take);
}

// The scene's own files may be named too.
void copy_assets() {
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with("assets/") || file.path.ends_with(".jpg")) continue;
    const std::string name = replace_all(std::string(file.path.substr(file.path.find('/') + 1)), "cl/", "");
    std::filesystem::create_directories(scratch(name).parent_path());
    scratch(name, embedded(file.path));
  }
}

void play(const Script& script, Parameters parameters) {
  const Clock clock(script, parameters);
  for (const double share : {0.0, 0.3, 0.7, 0.999}) {
    const double seconds = share * script.timeline.last_key();
    require(clock.step_before(seconds) <= static_cast<std::uint64_t>(std::min(clock.step_at(seconds), 1e18)),
            "time runs forwards");
    for (const Track& track : script.timeline.tracks)
      parameters.set(track.name, script.timeline.value_at(parameters.at(track.name), seconds));
  }
}

bool reads_script(Device& device, const std::string& text) {
  const std::string scene = text.find("stamp") == std::string::npos ? every_parameter : "[life]\n";
  std::unique_ptr<Simulation> world;
  const auto read = [&](const std::string& written) {
    world = make_simulation(device, {scratch("scripted.toml", scene + written)});
    return read_script(*world);
  };
  const auto script = unless_refused([&] { return read(text); });
  if (!script) return false;
  play(*script, world->parameters());
  // Writing a script for the first time may merge some of its lines.
  const std::string written = text_of(read(text_of(*script)));
  require(text_of(read(written)) == written, "a score reads back as it was written");
  return true;
}

void require_whole_code(const agents::Model& model) {
  std::string code;
  for (const agents::Rule& rule : model.rules) code += agents::code_of(model, rule).part.text;
  for (const std::string_view pair : {"()", "[]", "{}"})
    require(std::ranges::count(code, pair[0]) == std::ranges::count(code, pair[1]),
            "the kernels' brackets are whole");
}

bool reads_model(const std::string& text) {
  Parameters parameters;
  try {
    SceneFile file(scratch("any.model", text));
    require_whole_code(agents::Model(file, parameters));
  } catch (const Error& error) {
    if (!error.is_bad_input()) throw;
    require(!error.place().file.empty(), "a mistake has a place");
    return false;
  }
  return true;
}

// The first line is a comment that names the scene whose rules these are.
bool reads_rules(const std::string& code) {
  const std::string scene = code.substr(0, code.find('\n')).erase(0, 2);
  scratch("any.cl", code);
  const Path toml =
      scratch("ruled.toml", is_built_in(scene) ? fmt::format("rules = 'any.cl'\nextends = '{}'", scene)
                                               : std::string("rules = 'any.cl'\n") + every_parameter);
  Parameters parameters;
  const auto model = unless_refused([&] {
    SceneFile file(toml);
    return agents::Model(file, parameters);
  });
  if (!model) return false;
  require_whole_code(*model);
  return true;
}

}  // namespace

bool reads_scene(Device& device, const Scene& scene) {
  const auto world = unless_refused([&] { return make_simulation(device, scene); });
  if (!world) return false;
  const Path folder = scratch("saved");
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  save_scene(RunDescription::of_settings(**world), folder / "scene.toml");
  require(all_values(*make_simulation(device, {folder / "scene.toml"})) == all_values(**world),
          "a saved scene has the same values");
  return true;
}

Target rule_code() {
  Samples seeds{every_statement};
  for (const char* name : {"ants", "flocking", "gray-scott", "heatbugs", "physarum", "predators", "termites"})
    seeds.push_back(fmt::format("//{}\n{}", name, embedded(fmt::format("assets/cl/models/{}.cl", name))));
  return {seeds, reads_rules};
}

Target model_files() {
  Samples seeds = assets_in("assets/", ".model");
  seeds.emplace_back(test::every_construct);
  return {seeds, reads_model};
}

Target scenes() {
  copy_assets();
  Samples seeds = assets_in("assets/scenes/", ".toml");
  std::ranges::copy(assets_in("assets/cl/scenes/", ".toml"), std::back_inserter(seeds));
  seeds.emplace_back(every_parameter);
  seeds.emplace_back(
      "extends = 'ants'\nworld.size = [20, 10]\nload.food = 'text:i'\n[picture.2]\nsource = "
      "\"text:é\\n.\"\nbecomes = 'walls+home'\nx = 0.25\nscale = 1.5\nuse = 'light'\n");
  return {seeds, [device = small_device(Kernels::idle)](const std::string& toml) {
            return reads_scene(*device, {scratch("scenes/any.toml", toml)});
          }};
}

Target scripts() {
  return {{agents_script, life_script}, [device = small_device(Kernels::idle)](const std::string& text) {
            return reads_script(*device, text);
          }};
}

}  // namespace myxo::fuzz
