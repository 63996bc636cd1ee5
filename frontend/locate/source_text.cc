#include "frontend/locate/source_text.h"

#include <algorithm>

#include "ir/base/unicode.h"

namespace fabled {

SourceText::SourceText(std::string text) : text_(std::move(text)), line_begins_{0} {
  for (size_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) {
      line_begins_.push_back(at + 1);
    }
  }
  Counts counts = {0, 0};
  for (size_t at = 0; at <= text_.size(); at += kBlock) {
    before_block_.push_back(counts);
    const std::string_view block = this->text().substr(at, kBlock);
    counts.code_points += CountCodePoints(block);
    counts.utf16 += Utf16Length(block);
  }
}

uint32_t SourceText::UnitsBefore(uint32_t offset, ColumnUnit unit) const {
  const Counts& counts = before_block_[offset / kBlock];
  const std::string_view rest = text().substr(offset - offset % kBlock, offset % kBlock);
  return unit == ColumnUnit::kUtf16 ? counts.utf16 + Utf16Length(rest)
                                    : counts.code_points + CountCodePoints(rest);
}

Position SourceText::PositionOf(uint32_t offset, ColumnUnit unit) const {
  offset = std::min<size_t>(offset, text_.size());
  const uint32_t line = std::ranges::upper_bound(line_begins_, offset) - line_begins_.begin();
  return {line, UnitsBefore(offset, unit) - UnitsBefore(LineBegin(line), unit) + 1};
}

uint32_t SourceText::OffsetOf(Position position, ColumnUnit unit) const {
  if (position.line == 0) return 0;
  if (position.line > line_begins_.size()) return text_.size();
  const std::string_view line = Line(position.line);
  size_t at = 0;
  for (uint32_t column = 1; column < position.column && at < line.size();) {
    column += NextCodePoint(line, at) > 0xFFFF && unit == ColumnUnit::kUtf16 ? 2 : 1;
  }
  return LineBegin(position.line) + at;
}

std::string_view SourceText::Line(uint32_t line) const {
  const size_t end = line < line_begins_.size() ? line_begins_[line] : text_.size();
  std::string_view whole = text().substr(LineBegin(line), end - LineBegin(line));
  if (whole.ends_with('\n')) whole.remove_suffix(1);
  if (whole.ends_with('\r')) whole.remove_suffix(1);
  return whole;
}

std::string_view SourceText::LineBreak() const {
  if (line_begins_.size() == 1) return "\n";
  return text().substr(Line(1).size(), LineBegin(2) - Line(1).size());
}

}  // namespace fabled
