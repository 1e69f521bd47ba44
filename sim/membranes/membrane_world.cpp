#include "sim/membranes/membrane_world.hpp"

#include "base/text.hpp"
#include "sim/membranes/engine/trace.hpp"
#include "sim/membranes/look/specks.hpp"
#include "sim/membranes/membrane_parameters.hpp"
#include "sim/membranes/model/notation.hpp"

namespace myxo::membranes {

MembraneWorld::MembraneWorld(Device& device, SceneSource& source, const Scene& scene, Engine engine)
    : device_(device),
      engine_(engine),
      title_(Path(scene.name).filename()),
      file_(source, declare_parameters(parameters())),
      look_(device, parameters()) {
  if (!scene.loads.empty()) throw Error::input(scene.loads.front().place, "a P system has nothing to load");
  if (source.file) {
    title_ = source.file->take_text("title", Path(scene.name).stem());
    about_ = source.file->take_text("about");
  }
  file_.apply_scene(source.file ? &*source.file : nullptr);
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

void MembraneWorld::take_over(const Simulation& old) {
  file_.keep_overrides_of(dynamic_cast<const MembraneWorld&>(old).file_);
  start();
}

// The look is reset only for a different system or a restored state, so that stepping back shows the same
// picture as before.
void MembraneWorld::start(StateReader* saved) {
  const double bytes = parameters().get<double>("membranes.memory") * 1e9;
  const std::shared_ptr<const Definition>& definition = file_.define();
  const EngineOptions options{
      .memory = bytes > 0 && bytes < 0x1p64 ? static_cast<std::uint64_t>(bytes) : UINT64_MAX,
      .plain = engine_ == Engine::plain};
  auto fresh = saved != nullptr ? std::make_unique<Computation>(device_, definition->system, options, *saved)
                                : std::make_unique<Computation>(device_, definition->system, options);
  earlier_choice_.reset();
  // A computation that has just been restored does not know where its membranes came from.
  if (chosen_ && definition == definition_ && steps_done() > 0 && (!is_restored_ || reshapes_ > 0)) {
    const bool has_moved = computation_->tree_before() != nullptr;
    earlier_choice_ = {
        steps_done() - 1,
        has_moved ? computation_->tree().membranes.read_one<Membrane>(*chosen_).origin : *chosen_};
  }
  computation_ = std::move(fresh);
  // A restored computation counts `reshapes_` from 0 again, so the look's cached packings would not match.
  const bool was_restored = std::exchange(is_restored_, saved != nullptr);
  if (std::exchange(definition_, definition) != definition || was_restored || is_restored_)
    look_.clear_history();
  reshapes_ = 0;
  carpet_ = Carpet(system().rules.size());
  chosen_.reset();
  restore_choice();
}

void MembraneWorld::restore_choice() {
  if (!earlier_choice_ || earlier_choice_->step != steps_done()) return;
  const Tree& tree = computation_->tree();
  if (earlier_choice_->position < tree.positions &&
      tree.charges.read_one<std::uint8_t>(earlier_choice_->position) != 0)
    chosen_ = earlier_choice_->position;
  earlier_choice_.reset();
}

void MembraneWorld::step(std::uint64_t count) {
  for (std::uint64_t done = 0; done < count && !halted(); ++done) {
    computation_->step();
    for (const auto& [rule, times] : computation_->fired()) carpet_.add(steps_done(), rule, times);
    if (computation_->tree_before() != nullptr) {
      ++reshapes_;
      if (chosen_) chosen_ = look_.successor_of(computation_->tree(), *chosen_);
    }
    restore_choice();
  }
  device_.finish();
}

void MembraneWorld::restore(StateReader& reader) {
  start(&reader);
}

std::vector<Measure> MembraneWorld::measures() {
  const Multiset totals = computation_->totals();
  double firings = 0;
  for (const Firing& firing : computation_->fired()) firings += static_cast<double>(firing.times);
  std::vector<Measure> measures{*headline(),
                                {"depth", static_cast<double>(computation_->tree().deepest)},
                                {"objects", total_of(totals)},
                                {"rules_used", static_cast<double>(computation_->fired().size())},
                                {"firings", firings}};
  if (const std::optional<Object> solution = find_object(system(), "solution")) {
    const auto found = std::ranges::find(totals, *solution, &Item::object);
    measures.push_back({"solutions", found == totals.end() ? 0 : static_cast<double>(found->count)});
  }
  return measures;
}

std::optional<Measure> MembraneWorld::headline() {
  return Measure{"membranes", static_cast<double>(computation_->tree().count)};
}

void MembraneWorld::draw(const Stroke& /*stroke*/) {
  throw Error::input({}, "a P system has no brushes");
}

void MembraneWorld::check_export(const std::string& name, const Path& file) const {
  throw Error::input({fmt::format("--export {}={}", name, file.string())}, "a P system has nothing to export",
                     "--json gives its skin and its environment, and --trace gives every membrane.");
}

std::vector<ObjectCount> MembraneWorld::object_counts(const Multiset& multiset) const {
  std::vector<ObjectCount> objects;
  for (const Item& item : in_order_of_names(system(), multiset)) {
    const std::string& name = system().objects.at(item.object);
    objects.push_back({name, item.count, colour_of_hue(hue_of(name))});
  }
  return objects;
}

std::optional<std::string> MembraneWorld::answer() const {
  if (!halted()) return std::nullopt;
  return word_answer(system(), definition_->wordings,
                     {computation_->totals(), computation_->environment(), computation_->label_counts()});
}

std::vector<CompartmentContents> MembraneWorld::fixed_compartments() {
  return {{"environment", {}, object_counts(computation_->environment())},
          {"skin", {}, object_counts(computation_->contents(computation_->tree().skin))}};
}

void MembraneWorld::choose(std::optional<glm::dvec2> place) {
  earlier_choice_.reset();
  chosen_ = place ? look_.position_at(subject(), *place) : std::nullopt;
}

std::optional<CompartmentContents> MembraneWorld::chosen() {
  if (!chosen_) return std::nullopt;
  const Tree& tree = computation_->tree();
  const auto membrane = tree.membranes.read_one<Membrane>(*chosen_);
  CompartmentContents compartment{
      fmt::format("Membrane {}", membrane.number),
      {{"label", system().labels.at(membrane.label)},
       {"charge", charge_names.at(tree.charges.read_one<std::uint8_t>(*chosen_) / 2)}},
      object_counts(computation_->contents(*chosen_))};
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
  for (const auto& [rule, times] : computation_->fired()) uses.push_back({rule, times});
  return uses;
}

void MembraneWorld::trace(std::FILE* stream) {
  print_trace(stream, system(), *computation_);
}

}  // namespace myxo::membranes
