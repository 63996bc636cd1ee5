#pragma once

// Keeping and dropping without listing every roll.
//
// Call the face at the border between kept and dropped dice the threshold. Once it is known how
// many dice beat it, those dice are independent, and the other kept dice equal it. So a total is a
// mixture of plain sums: one for each threshold and each number of dice that beat it.

#include <vector>

#include "runtime/dice/odds/budget.h"

namespace fabled {

struct WeightedFace {
  int64_t score;
  Precise chance;
  bool explodes;  // Adds a die to the pool.
};

struct Threshold {
  // One case. A pool holds `count` dice that stopped and any number that exploded.
  struct Term {
    int32_t stopped;  // The stopped dice that beat the threshold.
    // When keeping, the exploded dice that beat it. When dropping those are unbounded, so this is
    // the number of other dice, each of which comes after a run of them.
    int32_t exploded;
    Precise chance;
  };

  size_t face;
  // The chance that one throw beats the threshold, by kind.
  Precise stopping_better;
  Precise exploding_better;
  std::vector<Term> terms;  // In rising order of `exploded`.
  int32_t fewest_stopped = 0;
  int32_t most_stopped = 0;
  // Where the generating function of a better stopped die has a norm below this, all the terms
  // vanish. That is so at most frequencies.
  Precise vanishing_norm = 0;
};

// The thresholds that are likely enough to matter. `faces` has the best first.
std::vector<Threshold> FindThresholds(const std::vector<WeightedFace>& faces, int64_t count,
                                      DiceGroup::Selection selection, int64_t selected,
                                      OddsBudget& budget);

}  // namespace fabled
