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

int64_t PoolFunction::least_steps() const {
  constexpr int64_t kForWholePool = 40;
  return thresholds_.empty() ? kForWholePool : static_cast<int64_t>(thresholds_.back().face) + 1;
}

Precise PoolFunction::steepest_slope() const {
  int64_t largest = 1;
  for (const WeightedFace& face : faces_) largest = std::max(largest, std::abs(face.score));
  const Precise room = std::log(std::numeric_limits<Precise>::max()) / 8;
  return std::min<Precise>(8, room / static_cast<Precise>(largest * count_));
}

template <typename Power>
Wave PoolFunction::OfWholePool(Power power) const {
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
      sum = (power(run.scores.high + 1) - power(run.scores.low)) / (power(1) - 1);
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
Wave PoolFunction::At(Power power, bool on_circle) {
  if (selection_ == DiceGroup::Selection::kAll) return OfWholePool(power);
  Wave sum;
  Wave stopping;
  Wave exploding;
  size_t face = 0;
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

Wave PoolFunction::OnCircle(const UnitRoots& roots, int64_t frequency) {
  if (frequency == 0) return 1;
  return At([&](int64_t exponent) { return roots[frequency * exponent]; }, true);
}

Precise PoolFunction::OnLine(Precise slope) {
  budget_.Spend(least_steps() * 20);
  const auto power = [&](int64_t exponent) {
    return Wave(std::exp(slope * static_cast<Precise>(exponent)));
  };
  return At(power, false).re;
}

}  // namespace fabled
