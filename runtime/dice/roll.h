#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "runtime/dice/analysis.h"

namespace fabled {

class FaceSource {
 public:
  virtual ~FaceSource() = default;
  // A face of the die that shows `lowest` to `lowest + sides - 1`; none if it has run out.
  virtual std::optional<int64_t> Next(int64_t lowest, int64_t sides) = 0;
};

// The same seed gives the same faces on every machine.
class SeededFaces : public FaceSource {
 public:
  explicit SeededFaces(uint64_t seed) : engine_(seed) {}
  std::optional<int64_t> Next(int64_t lowest, int64_t sides) override {
    return lowest + static_cast<int64_t>(engine_() % static_cast<uint64_t>(sides));
  }

 private:
  std::mt19937_64 engine_;
};

class ListedFaces : public FaceSource {
 public:
  explicit ListedFaces(std::vector<int64_t> faces) : faces_(std::move(faces)) {}
  std::optional<int64_t> Next(int64_t /*lowest*/, int64_t /*sides*/) override {
    return used_ < faces_.size() ? std::optional(faces_[used_++]) : std::nullopt;
  }

 private:
  std::vector<int64_t> faces_;
  size_t used_ = 0;
};

struct DiceRoll {
  int64_t total = 0;
  std::vector<int64_t> faces;  // Each face used, replaced ones too.
  // The dice in rolling order over all groups; a `!!` die as its sum.
  std::vector<int64_t> kept;
  std::vector<int64_t> dropped;
  std::optional<DiceFault> fault;  // If set, the rest means nothing.
};

// Faults: those of `CheckDice`; DICE_UNBOUND for a value that is not known; DICE_ROLLS if `faces`
// runs out or gives one that is not on the die; LIMIT_EXCEEDED for too many faces.
DiceRoll RollDice(const DiceExpression& expression, DiceValues values, FaceSource& faces);

}  // namespace fabled
