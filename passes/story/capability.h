#pragma once

// The version of the engine's Capability API that a story needs. Versions are 1.N, and N is the
// "minor".

#include "ir/diagnostics/diagnostic.h"
#include "ir/program.h"

namespace fabled {

struct Story;

// 0 if the story needs none.
int32_t NeededCapability(const Story& story);

// STORY_CAPABILITY at each feature that needs more than 1.`highest_minor`. Worlds with errors are
// passed over.
void CheckCapability(const Program& program, int highest_minor, Diagnostics& diagnostics);

}  // namespace fabled
