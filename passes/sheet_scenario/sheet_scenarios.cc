#include "passes/sheet_scenario/sheet_scenarios.h"

namespace fabled {

// UNWRITTEN
void CheckSheetScenarios(PassContext&) {}
void RunSheetScenarios(TestRun&) {}

}  // namespace fabled
