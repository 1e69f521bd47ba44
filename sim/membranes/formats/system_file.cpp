#include "sim/membranes/formats/system_file.hpp"

#include "sim/membranes/membrane_parameters.hpp"

namespace myxo::membranes {

SystemFile::SystemFile(const SceneSource& source, Parameters& parameters)
    : parameters_(parameters),
      place_{source.program_file()},
      bytes_(source.read_program()),
      definition_(std::make_shared<const Definition>(parse_system(bytes_, place_))) {
  declare_system_parameters(parameters, *definition_,
                            [current = current_](std::string_view text, const Place& place) {
                              const std::shared_ptr<const Definition> definition = current->lock();
                              if (!definition) return;
                              std::vector<ObjectMeasure> measures = definition->measures;
                              add_measures(measures, text, definition->system, place);
                            });
  globals_ = definition_->globals;
  if (parameters.at("seed").effect != Effect::view)
    std::erase_if(globals_, [](const Global& it) { return it.name == "seed"; });
  for (const Global& global : globals_) {
    // A global replaces a parameter of the same name, so a file's own `seed` arranges the picture too.
    parameters.remove(global.name);
    parameters.add({.name = global.name,
                    .value = global.value,
                    .low = -DBL_MAX,
                    .high = DBL_MAX,
                    .help = global.help.empty() ? "A global variable of the P system." : global.help,
                    .effect = Effect::restart,
                    .in_force = !global.follows},
                   place_);
  }
}

const std::shared_ptr<const Definition>& SystemFile::define() {
  GlobalOverrides overrides;
  for (const Global& global : globals_) {
    const Parameter& parameter = parameters_.at(global.name);
    const double value = std::get<double>(parameter.value);
    if (parameter.in_force && (global.follows || value != global.value)) overrides[global.name] = value;
  }
  if (overrides != inputs_.overrides || (definition_->depends_on_seed && seed() != inputs_.seed)) {
    definition_ = std::make_shared<const Definition>(parse_system(bytes_, place_, overrides, seed()));
    inputs_ = {std::move(overrides), seed()};
  }
  *current_ = definition_;
  for (const Global& global : definition_->globals) {
    if (parameters_.find(global.name) != nullptr) parameters_.show_equivalent(global.name, global.value);
  }
  return definition_;
}

std::uint64_t SystemFile::seed() const {
  const auto* const seed = std::get_if<std::int64_t>(&parameters_.at("seed").value);
  return seed != nullptr ? *seed : 1;
}

std::vector<ObjectMeasure> SystemFile::measures_of(const Definition& definition) const {
  std::vector<ObjectMeasure> measures = definition.measures;
  add_measures(measures, parameters_.get<std::string>("membranes.measures"), definition.system,
               {"membranes.measures"});
  const bool has_defaults = measures.empty() && definition.system.model != Model::active_membranes;
  return has_defaults ? measures_by_name(definition.system) : measures;
}

void SystemFile::apply_scene(const SceneFile* file) {
  if (file != nullptr) file->apply_to(parameters_, [&](const std::string& name) { return key_of(name); });
  parameters_.make_values_default();
  std::ranges::copy_if(globals_, std::back_inserter(computed_),
                       [&](const Global& global) { return !parameters_.at(global.name).in_force; });
}

void SystemFile::keep_overrides_of(const SystemFile& old) {
  for (const Global& global : computed_) {
    const auto before = std::ranges::find(old.computed_, global.name, &Global::name);
    if (before == old.computed_.end() || before->statement != global.statement) continue;
    if (const Parameter& parameter = old.parameters_.at(global.name); parameter.in_force)
      parameters_.set(global.name, parameter.value);
  }
}

std::string SystemFile::key_of(const std::string& parameter) const {
  const bool is_global = std::ranges::count(globals_, parameter, &Global::name) > 0;
  return is_global ? fmt::format("params.{}.value", parameter) : parameter;
}

}  // namespace myxo::membranes
