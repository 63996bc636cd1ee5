#pragma once

#include "ir/program.h"

namespace fabled::bundle {

// What the passes guarantee and the runtime relies on, beyond each member's own range. Throws
// `BrokenProgram`. Call it after `CheckIndices`.
void CheckInvariants(const Program& program);

}  // namespace fabled::bundle
