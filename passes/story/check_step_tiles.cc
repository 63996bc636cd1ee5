// The party can walk onto the tile of each `step` trigger.

#include <map>

#include "passes/story/draw_tiles.h"
#include "passes/story/world_passes.h"
#include "runtime/world/places.h"

namespace fabled {
namespace {

std::string TileText(Tile tile) { return Cat("(", tile.x, ", ", tile.y, ")"); }

class StepChecker {
 public:
  explicit StepChecker(WorldCheck& check) : world_(check.world), diagnostics_(check.diagnostics) {}

  void Check(const StoryTrigger& step) {
    auto [known, added] = tiles_.try_emplace(step.place.name);
    if (added) known->second = FindTiles(step.place);
    if (!known->second) {
      ReportIfNoMap(step);
    } else if (!step.broken) {
      CheckTile(step, *known->second);
    }
  }

 private:
  std::optional<WalkableTiles> FindTiles(const Ref<WorldPlace>& place) const {
    const auto walk = [](const auto& drawn) {
      return drawn.broken ? std::nullopt : std::optional(WalkableTiles(drawn));
    };
    if (place.id) {
      const WorldPlace& row = world_.places[place.id];
      if (row.town) return walk(world_.towns[row.town]);
      if (row.map) return walk(world_.maps[row.map]);
    } else if (!world_.has_snapshot && !world_.gaps.snapshot) {
      for (const WorldMap& map : world_.maps) {
        if (map.place == place.name) return walk(map);
      }
    }
    return std::nullopt;
  }

  void ReportIfNoMap(const StoryTrigger& step) {
    if (!step.place.id) return;
    const WorldPlace& place = world_.places[step.place.id];
    if (place.town || place.map || (place.settlement ? world_.gaps.towns : world_.gaps.maps))
      return;
    diagnostics_
        .Report(Code::kStoryStepNoMap, step.at, "the place ", DescribeWorldPlace(place), " has no ",
                place.settlement ? "town in the snapshot" : "town or hand-made map",
                ", so a step cannot name a tile of it")
        .Help(place.settlement ? "export the world again" : "draw it a map in the world's editor",
              ", or use {\"on\": \"arrive\", \"place\": ", Quote(place.id), "}");
  }

  void CheckTile(const StoryTrigger& step, const WalkableTiles& tiles) {
    const Tile tile = {step.x, step.y};
    if (tiles.grid().Holds(tile) && tiles.IsSteppable(tile)) return;
    const std::optional<Tile> nearest = tiles.NearestSteppable(tile);
    Diagnostic& wrong = ReportTile(step, tiles).Detail(DrawTilesAround(tiles, tile, nearest));
    if (!nearest) {
      wrong.Help("no tile here can be walked to: the walk starts at ", TileText(tiles.start()));
      return;
    }
    wrong.Help("the nearest walkable tile is ", TileText(*nearest));
    Fix& fix = wrong.fixes.emplace_back(Fix{.title = Cat("Use the tile ", TileText(*nearest))});
    if (nearest->x != tile.x)
      fix.edits.push_back({.site = At(step.at)["x"], .text = Cat(nearest->x)});
    if (nearest->y != tile.y)
      fix.edits.push_back({.site = At(step.at)["y"], .text = Cat(nearest->y)});
  }

  Diagnostic& ReportTile(const StoryTrigger& step, const WalkableTiles& tiles) {
    const Tile tile = {step.x, step.y};
    const TileGrid& grid = tiles.grid();
    const WorldPlace* place = step.place.id ? &world_.places[step.place.id] : nullptr;
    const std::string subject =
        Cat("the tile ", TileText(tile), " of ",
            place != nullptr ? DescribeWorldPlace(*place) : Quote(step.place.name));
    if (!grid.Holds(tile)) {
      return diagnostics_.Report(Code::kStoryStepOutside, step.at, subject,
                                 " is off the map, whose last tile is ",
                                 TileText({grid.width - 1, grid.height - 1}));
    }
    if (tiles.IsReached(tile)) {
      return diagnostics_.Report(Code::kStoryStepFreeLot, step.at, subject,
                                 " is on a free lot, which may be built on during the game");
    }
    if (!tiles.IsOpen(tile)) {
      return diagnostics_.Report(Code::kStoryStepUnreachable, step.at, subject,
                                 " cannot be walked on: it is ", DescribeObstacle(tiles, tile));
    }
    return diagnostics_.Report(Code::kStoryStepUnreachable, step.at, subject,
                               " cannot be walked to: no way leads there from the ",
                               place != nullptr && place->town ? "square" : "entry", " at ",
                               TileText(tiles.start()));
  }

  const World& world_;
  Diagnostics& diagnostics_;
  std::map<std::string_view, std::optional<WalkableTiles>> tiles_;  // By place.
};

}  // namespace

void CheckStepTiles(WorldCheck& check) {
  StepChecker checker(check);
  for (const StoryEvent& event : check.world.story->events) {
    if (event.when.on == StoryTriggerKind::kStep && event.when.place.given()) {
      checker.Check(event.when);
    }
  }
}

}  // namespace fabled
