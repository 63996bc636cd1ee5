#pragma once

#include <cmath>

namespace fabled {

// Numbers this close count as equal, so that 1.005 rounds as it is written and not as it is stored.
constexpr double kProgressionTolerance = 1e-9;

// To a multiple of 1 / `parts`, with halves away from zero.
inline double RoundHalfAway(double number, double parts = 1) {
  constexpr double kNoFractionLeft = 0x1p52;
  const double scaled = std::abs(number) * parts;
  if (!(scaled < kNoFractionLeft)) return number;
  const double rounded = std::floor(scaled + 0.5 + kProgressionTolerance * parts) / parts;
  return number < 0 && rounded != 0 ? -rounded : rounded;
}

}  // namespace fabled
