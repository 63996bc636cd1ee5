#pragma once

// The Mage pool as macros for the MapTool virtual tabletop.

#include <string>

#include "runtime/dice/mage.h"

namespace fabled {

std::string MapToolMacro(const MagePool& pool);
// Asks for the number of dice and the difficulty, with those of `pool` filled in.
std::string PromptingMapToolMacro(const MagePool& pool);

}  // namespace fabled
