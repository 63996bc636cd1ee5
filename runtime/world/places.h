#pragma once

#include "ir/story/world.h"

namespace fabled {

// A place has the number `first`, and those inside it, at any depth, the rest up to `end`.
struct PlaceRange {
  uint32_t first = 0;
  uint32_t end = 0;
};

// A range for each place, in the order of `places`.
Table<PlaceRange> NumberPlaces(const Table<WorldPlace>& places);

// `"p3" (Saltmarket)`, for a message.
std::string DescribeNamedId(std::string_view id, std::string_view name);
std::string DescribeWorldPlace(const WorldPlace& place);

}  // namespace fabled
