#pragma once

#include <span>
#include <string>

#include "cli/output/paint.h"
#include "runtime/dice/mage.h"
#include "runtime/dice/roll.h"

namespace fabled {

struct MageTableRow {
  MagePool pool;
  MageChances chances;
};

// A histogram; of several expressions, side by side.
std::string OddsAsText(std::span<const std::string> expressions, std::span<const DiceOdds> odds,
                       Paint paint);
std::string RollAsText(std::string_view expression, const DiceRoll& roll, Paint paint);
std::string MageOddsAsText(const MageChances& chances, Paint paint);
std::string MageRollAsText(const DiceRoll& roll, Paint paint);
// `rows` is ordered by dice, then difficulty.
std::string MageTableAsText(std::span<const MageTableRow> rows, Paint paint);

}  // namespace fabled
