#pragma once

#include <vector>

#include "runtime/dice/odds/thresholds.h"

namespace fabled {

// The generating function of a group's total: the mean of z to the power of the total. Its values
// around the unit circle give the odds, and its values on the real line bound the tails.
class PoolFunction {
 public:
  // `faces` is one die, with the best for the selection first.
  PoolFunction(std::vector<WeightedFace> faces, const DiceGroup& group, OddsBudget& budget);

  // At the root of unity that lies `frequency` steps round.
  Wave OnCircle(const UnitRoots& roots, int64_t frequency);
  // At e to the power of `slope`; NaN where it diverges.
  Precise OnLine(Precise slope);

  // The steps that one value takes at least.
  int64_t least_steps() const;
  // No slope steeper than this is sure to stay within the range of a `Precise`.
  Precise steepest_slope() const;

 private:
  // Neighbouring scores of equal chance.
  struct Run {
    DiceRange scores;
    Precise chance;
    bool explodes;
  };

  // `power(n)` is z to the n.
  template <typename Power>
  Wave At(Power power, bool on_circle);
  template <typename Power>
  Wave OfWholePool(Power power) const;
  template <typename Power>
  Wave OfThreshold(const Threshold& threshold, Wave stopping, Wave exploding, Power power);

  std::vector<WeightedFace> faces_;
  int64_t count_;
  DiceGroup::Selection selection_;
  int64_t selected_;
  OddsBudget& budget_;
  std::vector<Run> runs_;              // Without a selection.
  std::vector<Threshold> thresholds_;  // With one.
  std::vector<Wave> stopped_powers_;
};

}  // namespace fabled
