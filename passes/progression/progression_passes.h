#pragma once

#include "passes/pipeline.h"
#include "passes/test_run.h"

namespace fabled {

// Makes `Program::progression` from the pages, and resolves the scenarios against it.
void CheckProgression(PassContext& context);
void RunProgressionScenarios(TestRun& run);

}  // namespace fabled
