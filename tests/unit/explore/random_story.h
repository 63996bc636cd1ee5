#pragma once

#include <cstdint>
#include <string>

namespace fabled {

// A world file with a small story that draws on every trigger, and on every action that bears on
// events. Its flags are "a", "b" and the numbers "n" and "m"; its people are "p1-1" and "p1-2".
// Some break a rule of the format, such as the one against loops.
std::string RandomExploreWorld(uint32_t seed);

}  // namespace fabled
