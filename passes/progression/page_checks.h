#pragma once

#include "ir/progression/progression_scenario.h"
#include "passes/progression/progression_names.h"
#include "passes/progression/stat_table.h"

namespace fabled {

// Declares and resolves items, sets, gems, professions and the global level.
void CheckCatalog(ProgressionCheck& check, StatTable& stats);
// Resolves what actions and facts name, and pairs each release with a constraint.
void CheckEntryEffects(ProgressionCheck& check, StatTable& stats);
// What the server needs in order to save players, free them, and move money.
void CheckServerNeeds(ProgressionCheck& check, const RpgConfiguration& configuration);
// Resolves the names in each step, and finds the items that cannot be worn as it asks.
void ResolveScenarios(ProgressionCheck& check, Table<ProgressionScenario>& scenarios);

}  // namespace fabled
