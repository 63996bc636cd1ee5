#pragma once

#include "ir/story/world.h"

namespace fabled {

// Whether `place` is `region` or lies inside it, at any depth.
bool PlaceIsIn(const World& world, Id<WorldPlace> place, Id<WorldPlace> region);

// `"p3" (Saltmarket)`, for a message.
std::string DescribeNamedId(std::string_view id, std::string_view name);
std::string DescribeWorldPlace(const WorldPlace& place);

}  // namespace fabled
