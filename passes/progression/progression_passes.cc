#include "passes/progression/progression_passes.h"

namespace fabled {

// UNWRITTEN
void CheckProgression(PassContext&) {}
void CheckProgressionScenarios(PassContext&) {}
void RunProgressionScenarios(TestRun&) {}

}  // namespace fabled
