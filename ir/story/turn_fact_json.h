#pragma once

#include <string>

#include "ir/story/playthrough.h"

namespace fabled {

// On one line, spaced as people write JSON.
std::string FactAsJson(const TurnFact& fact);

}  // namespace fabled
