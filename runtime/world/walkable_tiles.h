#pragma once

#include <optional>
#include <vector>

#include "ir/story/world.h"

namespace fabled {

// Where the party can walk in a town or on a hand-made map. Takes time in proportion to the tiles
// plus the boxes. The town or map must not be broken.
class WalkableTiles {
 public:
  explicit WalkableTiles(const WorldTown& town);
  explicit WalkableTiles(const WorldMap& map);

  const TileGrid& grid() const { return grid_; }
  // The middle of the square, or the entry.
  Tile start() const { return start_; }

  // Each takes a tile that the grid holds.
  char Ground(Tile tile) const { return grid_.ground[size_t{1} * tile.y * grid_.width + tile.x]; }
  // A walk could enter it, if one came that way.
  bool IsOpen(Tile tile) const { return Has(tile, kOpen); }
  bool IsReached(Tile tile) const { return Has(tile, kReached); }
  bool IsBuilding(Tile tile) const { return Has(tile, kBuilding); }
  bool IsStall(Tile tile) const { return Has(tile, kStall); }
  bool IsFreeLot(Tile tile) const { return Has(tile, kFreeLot); }
  // A `step` trigger may name it.
  bool IsSteppable(Tile tile) const { return IsReached(tile) && !IsFreeLot(tile); }

  // The closest tile that a `step` may name; the first in reading order of those as close.
  std::optional<Tile> NearestSteppable(Tile from) const;

 private:
  enum Mark : uint8_t { kOpen = 1, kReached = 2, kBuilding = 4, kStall = 8, kFreeLot = 16 };

  WalkableTiles(const TileGrid& grid, Tile start, std::string_view open_ground);

  size_t Index(Tile tile) const { return (tile.y + size_t{1}) * stride_ + tile.x + 1; }
  bool Has(Tile tile, Mark mark) const { return (marks_[Index(tile)] & mark) != 0; }
  void Cover(const std::vector<TileBox>& boxes, Mark mark, uint8_t cleared);
  std::vector<TileBox> FreeLots(const std::vector<TileBox>& lots) const;
  void Flood();

  TileGrid grid_;
  Tile start_;
  size_t stride_;
  std::vector<uint8_t> marks_;  // With a closed border, so that a walk needs no test of bounds.
};

}  // namespace fabled
