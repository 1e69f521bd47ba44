#include "sim/membranes/membrane_world.hpp"

#include "base/text.hpp"
#include "sim/membranes/engine/trace.hpp"
#include "sim/membranes/engine/tree.h"
#include "sim/membranes/model/notation.hpp"
#include "sim/parameters/common_parameters.hpp"

namespace myxo::membranes {
namespace {

Parameters& with_own(Parameters& parameters) {
  add_common_parameters(parameters, CameraRange::deep);
  parameters.remove("seed");
  parameters.add({"seed", std::int64_t{1}, 0, static_cast<double>(INT64_MAX),
                  "It arranges the membranes in the picture. The run itself has no chance in it.",
                  Effect::view});
  parameters.add(
      {.name = "membranes.memory",
       .value = 0.0,
       .low = 0,
       .high = DBL_MAX,
       .help = "The run stops before a step that needs more. At 0, it may take all that the device has.",
       .effect = Effect::restart,
       .unit = "GB",
       .label = "Memory limit"});
  declare_look(parameters);
  parameters.set("view.speed", 0.03);
  return parameters;
}

double total_of(const Multiset& multiset) {
  double total = 0;
  for (const Item& item : multiset) total += static_cast<double>(item.count);
  return total;
}

}  // namespace

MembraneWorld::MembraneWorld(Device& device, SceneSource& source, const Scene& scene, Engine engine)
    : device_(device),
      engine_(engine),
      title_(Path(scene.name).filename()),
      file_(source, with_own(parameters())),
      look_(device, parameters()) {
  if (!scene.loads.empty()) throw Error::input(scene.loads.front().place, "a P system has nothing to load");
  if (source.file) {
    title_ = source.file->take_text("title", Path(scene.name).stem());
    about_ = source.file->take_text("about");
    source.file->apply_to(parameters(), [&](const std::string& name) { return file_.key_of(name); });
  }
  parameters().make_values_default();
  for (const Override& setting : scene.settings)
    parameters().set_from_text(setting.name, setting.text, setting.place);

  const System& defined = file_.define()->system;
  const auto& object = parameters().get<std::string>("view.object");
  if (!object.empty() && !find_object(defined, object)) {
    throw Error::input({scene.name},
                       fmt::format("view.object is '{}', which the system does not have", object),
                       suggest(object, defined.objects));
  }
}

void MembraneWorld::reset() {
  start();
}

// The look is left alone unless the system is another, so that going back shows what was shown before.
void MembraneWorld::start(StateReader* saved) {
  const double bytes = parameters().get<double>("membranes.memory") * 1e9;
  const std::shared_ptr<const Definition>& definition = file_.define();
  const ColonyOptions options{
      .memory = bytes > 0 && bytes < 0x1p64 ? static_cast<std::uint64_t>(bytes) : UINT64_MAX,
      .plain = engine_ == Engine::plain};
  auto fresh = saved != nullptr ? std::make_unique<Colony>(device_, definition->system, options, *saved)
                                : std::make_unique<Colony>(device_, definition->system, options);
  forebear_.reset();
  // A colony that has just been restored does not know where its membranes came from.
  if (chosen_ && definition == definition_ && steps_done() > 0 && (!is_restored_ || reshapes_ > 0)) {
    const bool has_moved = colony_->tree_before() != nullptr;
    forebear_ = {steps_done() - 1,
                 has_moved ? colony_->tree().membranes.read_one<Membrane>(*chosen_).origin : *chosen_};
  }
  colony_ = std::move(fresh);
  // A restored colony counts its changes of shape anew, so what the look remembers of them would not fit.
  const bool was_restored = std::exchange(is_restored_, saved != nullptr);
  if (std::exchange(definition_, definition) != definition || was_restored || is_restored_)
    look_.start_afresh();
  reshapes_ = 0;
  carpet_ = Carpet(system().rules.size());
  chosen_.reset();
  choose_forebear();
}

void MembraneWorld::choose_forebear() {
  if (!forebear_ || forebear_->step != steps_done()) return;
  const Tree& tree = colony_->tree();
  if (forebear_->position < tree.positions && tree.charges.read_one<std::uint8_t>(forebear_->position) != 0)
    chosen_ = forebear_->position;
  forebear_.reset();
}

void MembraneWorld::step(std::uint64_t count) {
  for (std::uint64_t done = 0; done < count && !halted(); ++done) {
    colony_->step();
    for (const auto& [rule, times] : colony_->fired()) carpet_.add(steps_done(), rule, times);
    if (colony_->tree_before() != nullptr) {
      ++reshapes_;
      if (chosen_) chosen_ = look_.heir_of(colony_->tree(), *chosen_);
    }
    choose_forebear();
  }
  device_.finish();
}

void MembraneWorld::restore(StateReader& reader) {
  start(&reader);
}

std::vector<Measure> MembraneWorld::measures() {
  const Multiset totals = colony_->totals();
  double firings = 0;
  for (const Firing& firing : colony_->fired()) firings += static_cast<double>(firing.times);
  std::vector<Measure> measures{*headline(),
                                {"depth", static_cast<double>(colony_->tree().deepest)},
                                {"objects", total_of(totals)},
                                {"rules_used", static_cast<double>(colony_->fired().size())},
                                {"firings", firings}};
  if (const std::optional<Object> solution = find_object(system(), "solution")) {
    const auto found = std::ranges::find(totals, *solution, &Item::object);
    measures.push_back({"solutions", found == totals.end() ? 0 : static_cast<double>(found->count)});
  }
  return measures;
}

std::optional<Measure> MembraneWorld::headline() {
  return Measure{"membranes", static_cast<double>(colony_->tree().count)};
}

void MembraneWorld::draw(const Stroke& /*stroke*/) {
  throw Error::input({}, "a P system has no brushes");
}

void MembraneWorld::check_export(const std::string& name, const Path& file) const {
  throw Error::input({fmt::format("--export {}={}", name, file.string())}, "a P system has nothing to export",
                     "--json gives its skin and its environment, and --trace gives every membrane.");
}

std::vector<ObjectCount> MembraneWorld::holdings_of(const Multiset& multiset) const {
  std::vector<ObjectCount> objects;
  for (const Item& item : in_order_of_names(system(), multiset)) {
    const std::string& name = system().objects.at(item.object);
    objects.push_back({name, item.count, colour_of_hue(hue_of(name))});
  }
  return objects;
}

std::vector<CompartmentContents> MembraneWorld::fixed_compartments() {
  return {{"environment", {}, holdings_of(colony_->environment())},
          {"skin", {}, holdings_of(colony_->contents(colony_->tree().skin))}};
}

void MembraneWorld::choose(std::optional<glm::dvec2> place) {
  forebear_.reset();
  chosen_ = place ? look_.position_at(sitting(), *place) : std::nullopt;
}

std::optional<CompartmentContents> MembraneWorld::chosen() {
  if (!chosen_) return std::nullopt;
  const Tree& tree = colony_->tree();
  const auto membrane = tree.membranes.read_one<Membrane>(*chosen_);
  CompartmentContents compartment{
      fmt::format("Membrane {}", membrane.number),
      {{"label", system().labels.at(membrane.label)},
       {"charge", charge_names.at(tree.charges.read_one<std::uint8_t>(*chosen_) / 2)}},
      holdings_of(colony_->contents(*chosen_))};
  if (membrane.depth > 0) {
    const unsigned parent = tree.membranes.read_one<Membrane>(membrane.parent).number;
    compartment.facts.emplace_back("parent", parent == 0 ? "the skin" : fmt::format("membrane {}", parent));
  }
  if (membrane.size > 1)
    compartment.facts.emplace_back("membranes inside", std::to_string(membrane.size - 1));
  return compartment;
}

void MembraneWorld::colour_by(const std::string& object) {
  parameters().set("view.object", object);
  parameters().set("view.colour_by", std::string("object"));
}

std::string MembraneWorld::rule_text(std::size_t rule) const {
  return to_text(system(), system().rules.at(rule));
}

std::vector<RuleUse> MembraneWorld::rules_used() const {
  std::vector<RuleUse> uses;
  for (const auto& [rule, times] : colony_->fired()) uses.push_back({rule, times});
  return uses;
}

void MembraneWorld::trace(std::FILE* stream) {
  print_trace(stream, system(), *colony_);
}

}  // namespace myxo::membranes
