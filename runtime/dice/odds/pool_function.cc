#include "runtime/dice/odds/pool_function.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fabled {
namespace {

Wave Raised(Wave base, int64_t exponent) {
  Wave result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = result * base;
    if (exponent > 1) base = base * base;
  }
  return result;
}

// On the unit circle near 1, a plain subtraction would lose the real part's digits.
Wave LessOne(Wave z, bool on_circle) {
  return on_circle && z.re > 0 ? Wave(-z.im * z.im / (1 + z.re), z.im) : z - 1;
}

// `first` after any number of explosions: a geometric series.
Wave AfterExplosions(Wave first, Wave exploding) {
  return exploding.re < 1 ? first / (1 - exploding) : std::numeric_limits<Precise>::quiet_NaN();
}

}  // namespace

PoolFunction::PoolFunction(std::vector<WeightedFace> faces, const DiceGroup& group,
                           OddsBudget& budget)
    : faces_(std::move(faces)),
      count_(group.count),
      selection_(group.selection),
      selected_(group.selected),
      budget_(budget) {
  if (selection_ == DiceGroup::Selection::kDrop &&
      std::ranges::none_of(faces_, &WeightedFace::explodes)) {
    selection_ = DiceGroup::Selection::kKeep;
    selected_ = count_ - selected_;
  }
  if (selection_ != DiceGroup::Selection::kAll) {
    thresholds_ = FindThresholds(faces_, count_, selection_, selected_, budget);
    return;
  }
  std::ranges::stable_sort(
      faces_, {}, [](const WeightedFace& face) { return std::pair(face.explodes, face.score); });
  for (const WeightedFace& face : faces_) {
    Run* last = runs_.empty() || runs_.back().explodes != face.explodes ? nullptr : &runs_.back();
    if (last != nullptr && last->scores.low == face.score) {
      last->chance += face.chance;
    } else if (last != nullptr && !group.counts && last->scores.high + 1 == face.score &&
               last->chance == face.chance) {
      last->scores.high = face.score;
    } else {
      runs_.push_back({{face.score, face.score}, face.chance, face.explodes});
    }
  }
}

Precise PoolFunction::steepest_slope() const {
  int64_t largest = 1;
  for (const WeightedFace& face : faces_) largest = std::max(largest, std::abs(face.score));
  const Precise room = std::log(std::numeric_limits<Precise>::max()) / 8;
  return std::min<Precise>(8, room / static_cast<Precise>(largest * count_));
}

template <typename Power>
Wave PoolFunction::OfWholePool(Power power, bool on_circle) const {
  constexpr int64_t kLongestSummed = 16;
  Wave stopping;
  Wave exploding;
  for (const Run& run : runs_) {
    Wave sum;
    if (run.scores.high - run.scores.low < kLongestSummed) {
      for (int64_t score = run.scores.low; score <= run.scores.high; ++score) {
        sum = sum + power(score);
      }
    } else {
      const int64_t length = run.scores.high - run.scores.low + 1;
      sum =
          power(run.scores.low) * LessOne(power(length), on_circle) / LessOne(power(1), on_circle);
    }
    Wave& kind = run.explodes ? exploding : stopping;
    kind = kind + sum * run.chance;
  }
  return Raised(AfterExplosions(stopping, exploding), count_);
}

// Every die is scored against the threshold, so that the ties drop out of the terms.
template <typename Power>
Wave PoolFunction::OfThreshold(const Threshold& threshold, Wave stopping, Wave exploding,
                               Power power) {
  const int64_t score = faces_[threshold.face].score;
  const bool keeps = selection_ == DiceGroup::Selection::kKeep;
  const auto better_die = [&](Wave sum, Precise chance) {
    return chance > 0 ? sum * power(-score) * (1 / chance) : Wave();
  };
  const Wave stopped = better_die(stopping, threshold.stopping_better);
  const Wave exploded =
      keeps ? better_die(exploding, threshold.exploding_better)
            : AfterExplosions(1 - threshold.exploding_better, exploding) * power(score);

  stopped_powers_.assign(1, Raised(stopped, threshold.fewest_stopped));
  for (int32_t i = threshold.fewest_stopped; i < threshold.most_stopped; ++i) {
    stopped_powers_.push_back(stopped_powers_.back() * stopped);
  }
  budget_.Spend(std::ssize(stopped_powers_) + std::ssize(threshold.terms) + 12);

  // Horner's rule in `exploded`.
  Wave sum;
  int32_t degree = threshold.terms.back().exploded;
  for (auto term = threshold.terms.rbegin(); term != threshold.terms.rend(); ++term) {
    for (; degree > term->exploded; --degree) sum = sum * exploded;
    sum = sum + stopped_powers_[term->stopped - threshold.fewest_stopped] * term->chance;
  }
  return sum * Raised(exploded, degree) * power((keeps ? selected_ : -selected_) * score);
}

template <typename Power>
Wave PoolFunction::OfSelection(Power power, bool on_circle, size_t face, Wave stopping) {
  Wave sum;
  Wave exploding;
  for (const Threshold& threshold : thresholds_) {
    for (; face < threshold.face; ++face) {
      Wave& kind = faces_[face].explodes ? exploding : stopping;
      kind = kind + power(faces_[face].score) * faces_[face].chance;
    }
    if (on_circle && stopping.Norm() < threshold.vanishing_norm) continue;
    sum = sum + OfThreshold(threshold, stopping, exploding, power);
  }
  return sum;
}

std::vector<Wave> PoolFunction::OnCircle(const UnitRoots& roots) {
  constexpr int64_t kStepsForWholePool = 40;
  const bool selects = selection_ != DiceGroup::Selection::kAll;
  std::vector<Wave> waves(roots.size());
  // The long tail of a `!!` die lies before every threshold, and one transform sums it.
  size_t summed = 0;
  for (; selects && summed < thresholds_.front().face && !faces_[summed].explodes; ++summed) {
    waves[roots.Wrap(faces_[summed].score)].re += faces_[summed].chance;
  }
  if (summed > 0) roots.Evaluate(waves);
  budget_.Spend(
      roots.size() / 2 *
      (selects ? static_cast<int64_t>(thresholds_.back().face - summed) : kStepsForWholePool));
  waves[0] = 1;
  for (int64_t frequency = 1; frequency <= roots.size() / 2; ++frequency) {
    const auto power = [&](int64_t exponent) { return roots[frequency * exponent]; };
    Wave& wave = waves[frequency];
    wave = selects ? OfSelection(power, true, summed, wave) : OfWholePool(power, true);
    waves[roots.Wrap(-frequency)] = wave.Conjugate();
  }
  return waves;
}

Precise PoolFunction::OnLine(Precise slope) {
  const auto power = [&](int64_t exponent) {
    return Wave(std::exp(slope * static_cast<Precise>(exponent)));
  };
  if (selection_ == DiceGroup::Selection::kAll) return OfWholePool(power, false).re;
  budget_.Spend(20 * std::ssize(faces_));
  return OfSelection(power, false, 0, 0).re;
}

}  // namespace fabled
