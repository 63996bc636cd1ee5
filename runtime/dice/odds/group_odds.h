#pragma once

#include "runtime/dice/odds/budget.h"

namespace fabled {

// An open end is followed until less than 1e-20 lies past it.
DiceDistribution DistributionOfGroup(const DiceGroup& group, OddsBudget& budget);

}  // namespace fabled
