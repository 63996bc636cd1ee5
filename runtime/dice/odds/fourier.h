#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace fabled {

// Odds pass through a Fourier transform, whose error is absolute. Extended precision keeps it near
// 1e-19, so that the spread of 100,000 totals still comes out within 1e-9.
using Precise = long double;

// A complex number. std::complex checks each product for NaN, which doubles the time.
struct Wave {
  Wave() = default;
  Wave(Precise real, Precise imaginary = 0)  // NOLINT(google-explicit-constructor)
      : re(real), im(imaginary) {}

  Precise Norm() const { return re * re + im * im; }
  Wave Conjugate() const { return {re, -im}; }

  friend Wave operator+(const Wave& a, const Wave& b) { return {a.re + b.re, a.im + b.im}; }
  friend Wave operator-(const Wave& a, const Wave& b) { return {a.re - b.re, a.im - b.im}; }
  friend Wave operator*(const Wave& a, Precise b) { return {a.re * b, a.im * b}; }
  friend Wave operator*(const Wave& a, const Wave& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend Wave operator/(const Wave& a, const Wave& b) { return a * b.Conjugate() * (1 / b.Norm()); }

  Precise re = 0;
  Precise im = 0;
};

// Evenly spaced points of the unit circle: a power of two of them.
class UnitRoots {
 public:
  explicit UnitRoots(int64_t at_least);

  int64_t size() const { return std::ssize(roots_); }
  // For any whole number of steps, negative too.
  const Wave& operator[](int64_t steps) const { return roots_[Wrap(steps)]; }
  size_t Wrap(int64_t steps) const { return static_cast<size_t>(steps) & (roots_.size() - 1); }

  // Replaces a polynomial's coefficients by its values at the roots.
  void Evaluate(std::vector<Wave>& waves) const;
  // The other way, for a polynomial with real coefficients.
  std::vector<Precise> Interpolate(std::vector<Wave> waves) const;

 private:
  std::vector<Wave> roots_;
};

}  // namespace fabled
