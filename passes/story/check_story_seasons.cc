// A place is held in one season at most.

#include "passes/story/world_passes.h"

namespace fabled {

void CheckStorySeasons(WorldCheck& check) {
  NameMap<const StorySeason*> by_place;
  for (const StorySeason& season : check.world.story->seasons) {
    if (season.place_broken) continue;
    const auto [first, added] = by_place.try_emplace(season.place.name, &season);
    if (added) continue;
    const bool has_place = season.place.given();
    check.diagnostics
        .Report(Code::kStorySeasonDuplicate, has_place ? season.place.at : season.at,
                has_place ? Cat("the place ", Quote(season.place.name)) : "the whole world",
                " is given a season twice")
        .Note(first->second->at, "first given one here")
        .Help("keep one; a \"season\" action changes it during the game");
  }
}

}  // namespace fabled
