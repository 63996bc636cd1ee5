#include "passes/pipeline.h"

#include "ir/diagnostics/scope.h"
#include "passes/framework/check_frameworks.h"
#include "passes/playthrough/playthroughs.h"
#include "passes/progression/progression_passes.h"
#include "passes/sheet_scenario/sheet_scenarios.h"

namespace fabled {
namespace {

void CheckProjectPaths(PassContext& context) {
  for (Allowance& allowance : context.program.project.allowances) {
    allowance.file.id = context.tree.Resolve(allowance.file, FileKind::kOther, context.diagnostics);
  }
  for (ExploreSettings& settings : context.program.project.explore) {
    settings.world.id = context.tree.Resolve(settings.world, FileKind::kWorld, context.diagnostics);
  }
}

void CheckScenarioIds(PassContext& context) {
  Scope<Program::ScenarioName>("scenario")
      .DeclareAll(context.program.scenario_names, context.diagnostics);
}

}  // namespace

void RunPasses(PassContext& context) {
  CheckProjectPaths(context);
  CheckFrameworks(context);
  CheckProgression(context);
  CheckScenarioIds(context);
  CheckSheetScenarios(context);
  CheckPlaythroughs(context);
  CheckProgressionScenarios(context);
  context.timings.Lap("link");
}

}  // namespace fabled
