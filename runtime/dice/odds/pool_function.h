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

  // At each of the roots.
  std::vector<Wave> OnCircle(const UnitRoots& roots);
  // At e to the power of `slope`; NaN where it diverges.
  Precise OnLine(Precise slope);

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
  Wave OfWholePool(Power power, bool on_circle) const;
  // `stopping` is the sum over the faces before `face`, none of which explodes.
  template <typename Power>
  Wave OfSelection(Power power, bool on_circle, size_t face, Wave stopping);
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
