#pragma once

#include <optional>
#include <string>

#include "runtime/world/walkable_tiles.h"

namespace fabled {

// The few rows of a map around `named`, with their numbers and a legend.
std::string DrawTilesAround(const WalkableTiles& tiles, Tile named, std::optional<Tile> nearest);

// "a tree": what keeps a walk out of a tile that is not open.
std::string DescribeObstacle(const WalkableTiles& tiles, Tile tile);

}  // namespace fabled
