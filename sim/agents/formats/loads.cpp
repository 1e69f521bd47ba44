#include "sim/agents/formats/loads.hpp"

#include "base/text.hpp"
#include "sim/agents/formats/agent_table.hpp"
#include "sim/files/plane_formats.hpp"

namespace myxo::agents {

Loads read_loads(const Model& model, const Parameters& parameters) {
  const Size size = parameters.get<Size>("world.size");
  Loads loads;
  for (const Override& load : model.loads) {
    const std::string name = lower_case(trim(load.name));
    const Path file = load.text;
    if (const auto breed = model.find_breed(name)) {
      loads.breeds[*breed] = read_agent_table(file, model.breeds[*breed], size);
    } else if (const PlaneInfo* plane = model.planes.find(name)) {
      const double white = plane->kind == PlaneKind::walls ? 1 : parameters.number(name + ".brush");
      loads.planes.emplace_back(plane, plane_format_of(file).read(file, {plane->type(), size, white}));
    } else {
      throw Error::input(load.place, fmt::format("there is no field, layer or breed '{}'", name),
                         suggest(name, model.part_names()));
    }
  }
  return loads;
}

}  // namespace myxo::agents
