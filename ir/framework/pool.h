#pragma once

#include <string_view>
#include <vector>

#include "ir/framework/input.h"

namespace fabled {

constexpr size_t kMostPools = 4;
constexpr size_t kMostPoolInputs = 64;
constexpr int kMostPricedScores = 64;
constexpr int kLargestPoolBudget = 1000;

FABLED_ENUM(PoolMethodKind, (kStandardArray, kPointBuy, kManual, kBudget, kRoll),
            ("standardArray", "pointBuy", "manual", "budget", "roll"));

// One way to choose a pool's scores. Each kind uses only its own members.
struct PoolMethod {
  PoolMethodKind kind = PoolMethodKind::kStandardArray;
  std::vector<int32_t> values;  // standardArray.
  // The least and greatest score. For `roll` they are worked out, bonus and multiplier included.
  int32_t min = 0;
  int32_t max = 0;
  double budget = 0;          // pointBuy's `budget`, or budget's `total`.
  std::vector<double> costs;  // pointBuy: of each score from `min` to `max`.
  DiceExpression dice;        // roll: a score is (dice + bonus) * multiplier.
  int32_t count = 0;
  int32_t bonus = 0;
  int32_t multiplier = 1;
  FABLED_RECORD(PoolMethod, kind, values, min, max, budget, costs, dice, count, bonus, multiplier)

  Origin at;
  bool broken = false;
};

// Number inputs that a player fills in together.
struct Pool {
  std::string_view name;
  std::string_view label;
  std::vector<Ref<Input>> inputs;
  std::vector<PoolMethod> methods;
  Ref<Input> method_input;  // Needed only with several methods.
  FABLED_RECORD(Pool, name, label, inputs, methods, method_input)

  Origin at;
  bool broken = false;  // Reported: no scores are checked against it.
};

}  // namespace fabled
