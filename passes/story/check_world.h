#pragma once

#include "ir/diagnostics/diagnostic.h"
#include "ir/program.h"

namespace fabled {

// Every pass over each world of `program` and its story. A world needs no other file.
void CheckWorlds(Program& program, const Project& project, Diagnostics& diagnostics);

}  // namespace fabled
