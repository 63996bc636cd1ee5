#pragma once

#include <vector>

#include "ir/framework/framework.h"

namespace fabled {

// For each framework, those that have a list of it with `effects: true`, ordered by id.
std::vector<std::vector<const Framework*>> FindHolders(const Table<Framework>& frameworks);

}  // namespace fabled
