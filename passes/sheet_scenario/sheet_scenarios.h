#pragma once

#include "passes/pipeline.h"
#include "passes/test_run.h"

namespace fabled {

void CheckSheetScenarios(PassContext& context);
void RunSheetScenarios(TestRun& run);

}  // namespace fabled
