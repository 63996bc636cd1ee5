#pragma once

#include <absl/container/inlined_vector.h>

#include "runtime/dice/plan.h"

namespace fabled {

// A set of totals, as ranges in rising order with gaps between them.
struct TotalSet {
  static TotalSet Of(int64_t low, int64_t high);

  bool empty() const { return ranges.empty(); }
  int64_t min() const { return ranges.front().low; }
  int64_t max() const { return ranges.back().high; }
  bool Holds(int64_t total) const;
  // `kEndless` if it has an open end.
  int64_t size() const;
  TotalSet Within(DiceRange range) const;
  TotalSet Without(DiceRange range) const;
  void Add(const TotalSet& other);
  // Restores the order after `ranges` was filled freely.
  void Tidy();

  absl::InlinedVector<DiceRange, 2> ranges;
};

// Arithmetic on the totals of independent parts. A result always has the true least and greatest
// total. Once `effort`, a number of pairs of ranges, is spent, its gaps are filled in.
class TotalArithmetic {
 public:
  explicit TotalArithmetic(int64_t effort) : effort_(effort) {}

  // A divisor must not hold 0.
  TotalSet Apply(DiceOp op, const TotalSet& left, const TotalSet& right);
  // The sums of exactly `count` members, repeats allowed.
  TotalSet Times(int64_t count, TotalSet set);
  // The sums of any number of members. It has no gaps past 200 of them.
  TotalSet AnyNumberOf(const TotalSet& set);

 private:
  bool Afford(int64_t left, int64_t right);
  TotalSet Sum(const TotalSet& left, const TotalSet& right);
  TotalSet Product(const TotalSet& left, const TotalSet& right);
  TotalSet Quotient(const TotalSet& left, const TotalSet& right);

  int64_t effort_;
};

}  // namespace fabled
