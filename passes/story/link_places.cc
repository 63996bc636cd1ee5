// Gives each place its parent and its tiles, and each person their home.

#include "passes/story/world_passes.h"

namespace fabled {
namespace {

void LinkSnapshotPlace(Ref<WorldPlace>& place, std::string_view key, WorldCheck& check) {
  if (!place.given()) return;
  place.id = check.places.Find(place.name);
  if (place.id || !check.places.complete()) return;
  check.diagnostics
      .Report(Code::kWorldInvalid, place.at, Quote(key), " is ", Quote(place.name),
              ", but the snapshot has no such place")
      .Help("give the \"id\" of one of the snapshot's \"places\"");
}

void CutPlaceCycles(Table<WorldPlace>& places, Diagnostics& diagnostics) {
  // The place from which each was first climbed to.
  std::vector<Id<WorldPlace>> climbed_from(places.size());
  for (const Id<WorldPlace> first : places.ids()) {
    Id<WorldPlace> at = first;
    for (; at && !climbed_from[at.index]; at = places[at].parent.id) climbed_from[at.index] = first;
    if (!at || climbed_from[at.index] != first) continue;
    WorldPlace& place = places[at];
    std::vector<std::string> ring;
    for (Id<WorldPlace> next = place.parent.id; next != at; next = places[next].parent.id) {
      ring.push_back(Quote(places[next].id));
    }
    diagnostics
        .Report(Code::kWorldInvalid, place.parent.at, "the place ", Quote(place.id),
                " lies inside itself", ring.empty() ? "" : Cat(", by way of ", ListOf(ring)))
        .Help("a place at the top has \"parentId\": null");
    place.parent.id = {};
  }
}

void LinkTiles(World& world, const Scope<WorldPlace>& places) {
  for (const Id<WorldTown> town : world.towns.ids()) {
    const Id<WorldPlace> id = places.Find(world.towns[town].place);
    if (id && world.places[id].settlement) world.places[id].town = town;
  }
  for (const Id<WorldMap> map : world.maps.ids()) {
    const Id<WorldPlace> id = places.Find(world.maps[map].place);
    if (id && !world.places[id].settlement && !world.places[id].map) world.places[id].map = map;
  }
}

}  // namespace

void LinkPlaces(WorldCheck& check) {
  World& world = check.world;
  Scope<WorldBattlefield>("battlefield").DeclareAll(world.battlefields, check.diagnostics);
  if (!world.has_snapshot || world.gaps.places) check.places.MarkIncomplete();
  check.places.DeclareAll(world.places, check.diagnostics);
  // A repeated id may be a slip for the one that is missed.
  for (const Id<WorldPlace> id : world.places.ids()) {
    if (check.places.Find(world.places[id].id) != id) check.places.MarkIncomplete();
  }
  for (WorldPlace& place : world.places) LinkSnapshotPlace(place.parent, "parentId", check);
  LinkSnapshotPlace(world.start, "startId", check);
  CutPlaceCycles(world.places, check.diagnostics);
  for (WorldPerson& person : world.people) person.home.id = check.places.Find(person.home.name);
  LinkTiles(world, check.places);
}

}  // namespace fabled
