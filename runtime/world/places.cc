#include "runtime/world/places.h"

#include "ir/base/text.h"

namespace fabled {

bool PlaceIsIn(const World& world, Id<WorldPlace> place, Id<WorldPlace> region) {
  for (size_t depth = 0; place; place = world.places[place].parent.id, ++depth) {
    if (place == region) return true;
    if (depth > world.places.size()) throw BrokenProgram("a place lies inside itself");
  }
  return false;
}

std::string DescribeNamedId(std::string_view id, std::string_view name) {
  return name.empty() ? Quote(id) : Cat(Quote(id), " (", Visible(name), ")");
}

std::string DescribeWorldPlace(const WorldPlace& place) {
  return DescribeNamedId(place.id, place.name);
}

}  // namespace fabled
