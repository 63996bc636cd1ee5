#pragma once

#include "ir/program.h"

namespace fabled::bundle {

// Holds each `Id<T>` to the nearest `Table<T>` around it, or throws `BrokenProgram`. A record's
// tables include those of the single records in it. An index into a table that lies elsewhere is
// left to `CheckInvariants`.
void CheckIndices(const Program& program);

}  // namespace fabled::bundle
