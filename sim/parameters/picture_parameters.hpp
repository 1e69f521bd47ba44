#pragma once

#include "sim/files/coverage.hpp"
#include "sim/parameters/parameters.hpp"

// The words and pictures that a world starts from. Each has a number from 1, and parameters such as
// picture.1.source and picture.1.scale. These are not `in_force` until they are set, so a run that has none
// saves, lists and hashes nothing of them.
namespace myxo {

inline constexpr int most_pictures = 4;

// `parts` are the names of all that a picture can become. Only a world with agents gets picture.N.return.
void add_picture_parameters(Parameters& parameters, const std::vector<std::string>& parts, bool has_agents);

// Gives "picture.2.scale" for 2 and "scale".
std::string picture_parameter(int number, std::string_view setting);
bool is_picture_parameter(std::string_view name);
// Whether this is a parameter of a number that has neither words nor a picture, and has not been set.
bool is_unused_picture_parameter(const Parameter& parameter, const Parameters& values);

// Its picture has no pixels if the number is not in use.
PlacedPicture placed_picture(const Parameters& parameters, int number);
// The parts that a picture becomes.
std::vector<std::string> parts_of_picture(const Parameters& parameters, int number);
// The pictures that become this part.
std::vector<PlacedPicture> pictures_for(const Parameters& parameters, std::string_view part);

// See Simulation::why_no_effect. `parameter` is one of a picture's.
std::string why_picture_has_no_effect(const Parameter& parameter, const Parameters& values);

}  // namespace myxo
