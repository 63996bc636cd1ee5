#pragma once

#include <span>
#include <vector>

#include "frontend/rules/stage_rules.h"

namespace fabled {

// A fresh state costs time for every file that is bundled with the one it wants, and there is a
// state for each framework and scenario. So many rule files are bundled in parts, each with its own
// copy of what it imports. Parts are as small as they can be while the copies stay few.
//
// Gives each part's rule files, as positions in `staged`.
std::vector<std::vector<size_t>> SplitRules(std::span<const StagedFile> staged);

}  // namespace fabled
