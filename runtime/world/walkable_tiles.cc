#include "runtime/world/walkable_tiles.h"

#include <algorithm>
#include <array>

namespace fabled {
namespace {

constexpr std::string_view kOpenTownGround = ".sqofpb";
constexpr std::string_view kOpenMapGround = ".";
constexpr int32_t kLastStepCoordinate = 255;

// The part of a box that lies on the grid; right and bottom are exclusive.
struct ClippedBox {
  ClippedBox(const TileBox& box, const TileGrid& grid)
      : left(std::clamp<int64_t>(box.x, 0, grid.width)),
        top(std::clamp<int64_t>(box.y, 0, grid.height)),
        right(std::clamp<int64_t>(int64_t{box.x} + box.w, left, grid.width)),
        bottom(std::clamp<int64_t>(int64_t{box.y} + box.h, top, grid.height)) {}

  int64_t left, top, right, bottom;
};

// Turns each cell into the sum of all cells above it and to its left, itself included.
void SumUpCells(std::vector<int32_t>& cells, size_t stride) {
  for (size_t row = 0; row < cells.size(); row += stride) {
    int32_t along = 0;
    for (size_t at = row; at < row + stride; ++at) {
      along += cells[at];
      cells[at] = along + (row == 0 ? 0 : cells[at - stride]);
    }
  }
}

Tile MiddleOf(const TileBox& box) {
  const auto middle = [](int64_t from, int64_t size) {
    return static_cast<int32_t>(from + size / 2);
  };
  return {middle(box.x, box.w), middle(box.y, box.h)};
}

}  // namespace

WalkableTiles::WalkableTiles(const TileGrid& grid, Tile start, std::string_view open_ground)
    : grid_(grid), start_(start), stride_(grid.width + size_t{2}) {
  if (!grid.Holds(start) || int64_t{grid.width} * grid.height != std::ssize(grid.ground)) {
    throw BrokenProgram("a map does not fit its grid");
  }
  std::array<uint8_t, 256> mark_of{};
  for (const char c : open_ground) mark_of[static_cast<uint8_t>(c)] = kOpen;
  marks_.resize(stride_ * (grid.height + size_t{2}));
  const char* ground = grid.ground.data();
  for (int32_t y = 0; y < grid.height; ++y, ground += grid.width) {
    std::transform(ground, ground + grid.width, &marks_[Index({0, y})],
                   [&](char c) { return mark_of[static_cast<uint8_t>(c)]; });
  }
}

WalkableTiles::WalkableTiles(const WorldTown& town)
    : WalkableTiles(town.grid, MiddleOf(town.square), kOpenTownGround) {
  Cover(town.buildings, kBuilding, kOpen);
  Cover(FreeLots(town.lots), kFreeLot, 0);
  for (const Tile stall : town.stalls) {
    if (grid_.Holds(stall)) marks_[Index(stall)] = (marks_[Index(stall)] | kStall) & ~kOpen;
  }
  Flood();
}

WalkableTiles::WalkableTiles(const WorldMap& map)
    : WalkableTiles(map.grid, map.entry, kOpenMapGround) {
  if (IsOpen(start_)) Flood();
}

// Only the corners of each box are written, so that many large boxes cost no more than one.
void WalkableTiles::Cover(const std::vector<TileBox>& boxes, Mark mark, uint8_t cleared) {
  if (boxes.empty()) return;
  std::vector<int32_t> depth(marks_.size());
  const auto corner = [&](int64_t x, int64_t y) -> int32_t& {
    return depth[(y + 1) * stride_ + x + 1];
  };
  for (const TileBox& written : boxes) {
    const ClippedBox box(written, grid_);
    ++corner(box.left, box.top);
    --corner(box.right, box.top);
    --corner(box.left, box.bottom);
    ++corner(box.right, box.bottom);
  }
  SumUpCells(depth, stride_);
  for (size_t at = 0; at < marks_.size(); ++at) {
    if (depth[at] > 0) marks_[at] = (marks_[at] | mark) & ~cleared;
  }
}

std::vector<TileBox> WalkableTiles::FreeLots(const std::vector<TileBox>& lots) const {
  if (lots.empty()) return {};
  std::vector<int32_t> built(marks_.size());
  std::ranges::transform(marks_, built.begin(), [](uint8_t m) { return (m & kBuilding) != 0; });
  SumUpCells(built, stride_);
  const auto before = [&](int64_t x, int64_t y) { return built[y * stride_ + x]; };
  std::vector<TileBox> free_lots;
  for (const TileBox& lot : lots) {
    const ClippedBox box(lot, grid_);
    const int32_t overlap = before(box.right, box.bottom) - before(box.left, box.bottom) -
                            before(box.right, box.top) + before(box.left, box.top);
    if (overlap == 0) free_lots.push_back(lot);
  }
  return free_lots;
}

// Fills a row's whole run at a time, and keeps only the first tile of each run next to it.
void WalkableTiles::Flood() {
  uint8_t* const marks = marks_.data();
  const size_t stride = stride_;
  const auto waits = [&](size_t at) { return (marks[at] & (kOpen | kReached)) == kOpen; };
  std::vector<size_t> pending = {Index(start_)};
  while (!pending.empty()) {
    size_t first = pending.back();
    pending.pop_back();
    if ((marks[first] & kReached) != 0) continue;
    size_t last = first;
    while (waits(first - 1)) --first;
    while (waits(last + 1)) ++last;
    for (size_t at = first; at <= last; ++at) {
      marks[at] |= kReached;
      for (const size_t next : {at - stride, at + stride}) {
        if (waits(next) && (at == first || !waits(next - 1))) pending.push_back(next);
      }
    }
  }
}

std::optional<Tile> WalkableTiles::NearestSteppable(Tile from) const {
  std::optional<Tile> nearest;
  int64_t least = INT64_MAX;
  for (int32_t y = 0; y < grid_.height && y <= kLastStepCoordinate; ++y) {
    for (int32_t x = 0; x < grid_.width && x <= kLastStepCoordinate; ++x) {
      const int64_t across = x - from.x;
      const int64_t down = y - from.y;
      if (across * across + down * down >= least || !IsSteppable({x, y})) continue;
      least = across * across + down * down;
      nearest = {x, y};
    }
  }
  return nearest;
}

}  // namespace fabled
