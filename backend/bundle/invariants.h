#pragma once

// What the passes guarantee and the runtime relies on, beyond each member's own range. Each of
// these throws `BrokenProgram`, and counts on `CheckIndices` having passed.

#include <cstdint>
#include <span>
#include <utility>

#include "ir/program.h"

namespace fabled::bundle {

void CheckInvariants(const Program& program);

// Its parts.
void CheckSheetInvariants(const Program& program);
void CheckWorldInvariants(const World& world);

inline void Insist(bool holds, const char* fault) {
  if (!holds) throw BrokenProgram(fault);
}

using Link = std::pair<uint32_t, uint32_t>;
// Whether following links, each from one of `row_count` rows to another, can come back to a row.
bool HasCycle(size_t row_count, std::span<const Link> links);

}  // namespace fabled::bundle
