#pragma once

#include "passes/pipeline.h"
#include "passes/test_run.h"

namespace fabled {

void CheckProgression(PassContext& context);
void CheckProgressionScenarios(PassContext& context);
void RunProgressionScenarios(TestRun& run);

}  // namespace fabled
