#pragma once

#include "passes/pipeline.h"
#include "passes/test_run.h"

namespace fabled {

void CheckPlaythroughs(PassContext& context);
void RunPlaythroughs(TestRun& run);

}  // namespace fabled
