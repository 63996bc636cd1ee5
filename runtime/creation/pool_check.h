#pragma once

// A pool's scores against its method. `values` always has one value for each input of the
// framework.

#include <optional>
#include <span>

#include "runtime/creation/creation.h"

namespace fabled {

// The only method, or the one that `methodInput` names; null if it names none.
const PoolMethod* ChosenMethod(const Pool& pool, std::span<const Value> values);

struct PoolSpending {
  double left() const { return budget - spent; }

  double spent = 0;
  double budget = 0;
};

// Only for `pointBuy` and `budget`. A score that is missing or has no price counts for nothing.
std::optional<PoolSpending> SpendingOf(const Pool& pool, const PoolMethod& method,
                                       std::span<const Value> values);

// Why the scores, which are all numbers, fail the method. `rolls` is null if there are none.
std::optional<CreationFault> CheckScores(const Framework& framework, const Pool& pool,
                                         const PoolMethod& method, std::span<const Value> values,
                                         const PoolTotals* rolls);

// POOL_UNSATISFIED, with its message begun.
CreationFault PoolFault(const Framework& framework, const Pool& pool, std::string_view reason,
                        std::string_view figures);

}  // namespace fabled
