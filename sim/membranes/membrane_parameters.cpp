#include "sim/membranes/membrane_parameters.hpp"

#include <cfloat>

#include "base/text.hpp"
#include "sim/parameters/common_parameters.hpp"

namespace myxo::membranes {
namespace {

using namespace std::string_literals;

void declare_look(Parameters& parameters) {
  parameters.add(
      {.name = "view.colour_by",
       .value = "charge"s,
       .help = "What a membrane's colour shows: its charge, its label, or how many of an object it holds.",
       .effect = Effect::view,
       .choices = {"charge", "label", "object"}});
  const auto tidy = [](std::string_view name, const Place&) {
    return replace_all(std::string(name), " ", "");
  };
  const auto implies = [](std::string_view) { return std::vector<std::pair<std::string, Value>>{}; };
  parameters.add({.name = "view.object",
                  .value = ""s,
                  .help = "The object to colour by, such as c{18}. In the window, click an object's name.",
                  .effect = Effect::view,
                  .free_text = FreeText{tidy, implies},
                  .matters_when = {"view.colour_by", "object"}});
  for (const auto& [name, colour] :
       {std::pair{"neutral", 0x2cbfe0U}, {"plus", 0xffa63dU}, {"minus", 0xa866ffU}}) {
    parameters.add({.name = "view."s + name,
                    .value = Colour::from_hex(colour),
                    .help = fmt::format("The colour of a membrane whose charge is {}.", name),
                    .effect = Effect::view,
                    .matters_when = {"view.colour_by", "charge"}});
  }
  parameters.add({.name = "view.labels",
                  .value = true,
                  .help = "Write each membrane's label and charge on it, where there is room.",
                  .effect = Effect::view});
  parameters.add({.name = "view.ground",
                  .value = Colour{0.02F, 0.028F, 0.05F},
                  .help = "The colour of the environment.",
                  .effect = Effect::view});
}

}  // namespace

Parameters& declare_parameters(Parameters& parameters) {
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

}  // namespace myxo::membranes
