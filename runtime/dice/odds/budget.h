#pragma once

#include "runtime/dice/odds/fourier.h"
#include "runtime/dice/odds/odds.h"
#include "runtime/dice/plan.h"

namespace fabled {

// An open end is followed further than it is listed in the end, for the sake of the mean and the
// deviation, so a part that has one may hold this many totals on the way.
constexpr int64_t kMostTotalsOnTheWay = 3 * kMostTotalsInOdds;
constexpr int64_t kWidestTransform = int64_t{1} << 21;

// What a transform leaves of a chance, without its noise.
inline double Denoised(Precise chance) { return chance < 1e-19L ? 0 : static_cast<double>(chance); }

// Refuses the part being worked on when it passes a limit. Work is counted and not timed, so the
// answer is the same on every machine.
class OddsBudget {
 public:
  explicit OddsBudget(const DicePlan& plan) : plan_(plan) {}

  void WorkOn(const DiceNode& part) { part_ = &part; }

  // A step is about one multiplication of two `Wave`s.
  void Spend(int64_t steps) {
    steps_ -= steps;
    if (steps_ < 0) Refuse("takes too many steps");
  }
  void SpendOnTransform(int64_t size) {
    constexpr int64_t kStepsForEachPoint = 12;
    Spend(size * kStepsForEachPoint);
  }
  void LimitTotals(int64_t count, int64_t most) const {
    if (count > most) Refuse(Cat("has over ", kMostTotalsInOdds, " totals, too many"));
  }
  [[noreturn]] void Refuse(std::string_view why) const {
    plan_.Fail(Code::kLimitExceeded, *part_,
               Cat(plan_.Words(*part_), " ", why, " for its odds to be worked out"),
               "it can still be rolled");
  }

 private:
  const DicePlan& plan_;
  const DiceNode* part_ = nullptr;
  int64_t steps_ = 300'000'000;
};

}  // namespace fabled
