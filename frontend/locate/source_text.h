#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fabled {

// Counted from 1.
struct Position {
  uint32_t line;
  uint32_t column;
};

enum class ColumnUnit : uint8_t { kCodePoint, kUtf16 };

// A file's decoded text, with lines and columns. A line ends at LF, CRLF or CR. Not thread-safe.
class SourceText {
 public:
  explicit SourceText(std::string text);

  std::string_view text() const { return text_; }
  // Takes the same time however long the line is.
  Position PositionOf(uint32_t offset, ColumnUnit unit = ColumnUnit::kCodePoint) const;
  // A position past the end of its line, or of the text, gives that end.
  uint32_t OffsetOf(Position position, ColumnUnit unit = ColumnUnit::kCodePoint) const;
  uint32_t LineBegin(uint32_t line) const { return line_begins_.at(line - 1); }
  // Without its line break.
  std::string_view Line(uint32_t line) const;

 private:
  struct Counts {
    uint32_t code_points;
    uint32_t utf16;
  };
  static constexpr uint32_t kBlock = 256;

  uint32_t UnitsBefore(uint32_t offset, ColumnUnit unit) const;

  std::string text_;
  std::vector<uint32_t> line_begins_;
  mutable std::vector<Counts> before_block_;  // Made when a long line first needs it.
};

}  // namespace fabled
