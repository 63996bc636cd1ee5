#include "runtime/dice/odds/fourier.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace fabled {

UnitRoots::UnitRoots(int64_t at_least) : roots_(std::bit_ceil(static_cast<size_t>(at_least))) {
  // Sines are slow in extended precision, so most roots are the product of two others.
  constexpr size_t kRun = 128;
  const Precise step = 2 * std::numbers::pi_v<Precise> / static_cast<Precise>(roots_.size());
  for (size_t i = 0; i < roots_.size(); ++i) {
    const size_t rest = i % kRun;
    const Precise angle = step * static_cast<Precise>(i);
    if (2 * i > roots_.size()) {
      roots_[i] = roots_[roots_.size() - i].Conjugate();
    } else if (rest == 0 || rest == i) {
      roots_[i] = {std::cos(angle), std::sin(angle)};
    } else {
      roots_[i] = roots_[i - rest] * roots_[rest];
    }
  }
}

void UnitRoots::Evaluate(std::vector<Wave>& waves) const {
  const size_t size = roots_.size();
  for (size_t i = 1, reversed = 0; i < size; ++i) {
    size_t bit = size / 2;
    for (; (reversed & bit) != 0; bit /= 2) reversed ^= bit;
    reversed ^= bit;
    if (i < reversed) std::swap(waves[i], waves[reversed]);
  }
  for (size_t half = 1; half < size; half *= 2) {
    const size_t stride = size / (2 * half);
    for (size_t start = 0; start < size; start += 2 * half) {
      for (size_t i = 0; i < half; ++i) {
        const Wave turned = waves[start + half + i] * roots_[i * stride];
        waves[start + half + i] = waves[start + i] - turned;
        waves[start + i] = waves[start + i] + turned;
      }
    }
  }
}

std::vector<Precise> UnitRoots::Interpolate(std::vector<Wave> waves) const {
  Evaluate(waves);
  std::vector<Precise> coefficients(waves.size());
  for (int64_t i = 0; i < size(); ++i) {
    coefficients[i] = waves[Wrap(-i)].re / static_cast<Precise>(size());
  }
  return coefficients;
}

}  // namespace fabled
