#pragma once

#include "passes/pipeline.h"

namespace fabled {

// Frameworks, their rules and their frames.
void CheckFrameworks(PassContext& context);

}  // namespace fabled
