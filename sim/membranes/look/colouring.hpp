#pragma once

#include <glm/vec4.hpp>

#include "sim/membranes/look/records.h"
#include "sim/membranes/look/subject.hpp"
#include "sim/simulation.hpp"

namespace myxo::membranes {

inline constexpr const char* look_kernels = "sim/membranes/look/look.cl";

inline constexpr std::array<const char*, 3> charge_names{"neutral", "plus", "minus"};

void declare_look(Parameters& parameters);
std::optional<Object> find_object(const System& system, const std::string& name);

// Objects that differ only in their indices share a hue.
int hue_of(std::string_view object);
Colour colour_of_hue(int hue);
// A few specks for each hue in the multiset, and more for more objects.
Specks specks_of(const System& system, const Multiset& contents, std::uint32_t turn);

// The colour of every membrane, as the view's parameters ask for it.
class Dyes {
 public:
  Dyes(Device& device, const Parameters& parameters) : device_(device), parameters_(parameters) {}

  void mix(const Sitting& sitting, const Buffer& colour_map);

  const Buffer& palette() const { return palette_; }
  // A byte for each turn, which is its place in the palette.
  const Buffer& by_turn() const { return by_turn_; }
  std::vector<glm::vec3> read_inks(std::uint32_t turns) const;
  const std::optional<Legend>& legend() const { return legend_; }

 private:
  // Returns the most that any membrane but the skin holds, or 1 if that is more.
  float count(const Sitting& sitting, std::optional<Object> object);
  void key_by_charge();
  void key_by_label(const System& system);
  void key_by_count(const std::string& name, float most, const Buffer& colour_map);
  void add_to_key(std::string name, std::size_t ink);

  Device& device_;
  const Parameters& parameters_;
  std::vector<glm::vec4> inks_;
  Buffer palette_;
  Buffer counts_;
  Buffer by_turn_;
  std::optional<Legend> legend_;
};

}  // namespace myxo::membranes
