#pragma once

#include "ir/diagnostics/diagnostic.h"
#include "ir/program.h"

namespace fabled {

// Every pass over each world of `program` and its story. A world needs no other file.
// `diagnostics` holds what reading this program reported, and no other file's errors.
void CheckWorlds(Program& program, const Project& project, Diagnostics& diagnostics);

}  // namespace fabled
