#pragma once

// What can be said of dice without rolling them.

#include <cstdint>
#include <optional>
#include <span>

#include "ir/dice/expression.h"
#include "ir/dice/fault.h"

namespace fabled {

// The value of each of an expression's `bindings`, in their order. Those past its end, and NaN,
// are not known.
using DiceValues = std::span<const double>;

// DICE_INVALID or LIMIT_EXCEEDED, as far as can be told from the values that are known. Cheap. An
// expression that did not parse has no fault here.
std::optional<DiceFault> CheckDice(const DiceExpression& expression, DiceValues values = {});

// The least and greatest totals; an end is missing where explosions leave it open.
struct DiceBounds {
  std::optional<int64_t> min;
  std::optional<int64_t> max;
};

// None if the expression is wrong or needs a value that is not known.
std::optional<DiceBounds> BoundsOfDice(const DiceExpression& expression, DiceValues values = {});

// Whether some roll gives `total`. True where that cannot be told: the expression is wrong, a value
// is not known, or the totals are too many to list.
bool DiceCanGive(const DiceExpression& expression, double total, DiceValues values = {});

}  // namespace fabled
