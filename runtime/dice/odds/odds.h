#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/dice/analysis.h"

namespace fabled {

constexpr int64_t kMostTotalsInOdds = 100'000;
constexpr int64_t kMostDiceSelectedInOdds = 100;

struct DiceChance {
  int64_t total;
  double chance;
};

// In rising order of total. A total that is possible and too rare to measure has the chance 0.
using DiceDistribution = std::vector<DiceChance>;

struct DiceOdds {
  DiceBounds bounds;
  double mean = 0;
  double deviation = 0;
  DiceDistribution distribution;
  double cut = 0;                  // The chance of the totals left out at an open end.
  std::optional<DiceFault> fault;  // If set, the rest means nothing.
};

// Computed, never sampled, and within 1e-9. Faults: those of `CheckDice`, DICE_UNBOUND, and
// LIMIT_EXCEEDED for the limits above.
DiceOdds OddsOfDice(const DiceExpression& expression, DiceValues values = {});

}  // namespace fabled
