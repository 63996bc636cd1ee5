#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "runtime/dice/mage.h"

namespace fabled {

// What `fabledc dice` was asked for.
struct DiceRequest {
  enum class Kind : uint8_t { kOdds, kRoll, kMacro, kMageTable };

  Kind kind = Kind::kOdds;
  std::vector<std::string> expressions;
  std::map<std::string, double, std::less<>> fields;
  std::optional<MagePool> mage;
  // A roll has one of these.
  std::optional<int64_t> seed;
  std::vector<int64_t> faces;
};

// Throws a `UsageError` for flags that are wrong or do not go together.
DiceRequest ReadDiceRequest(const Invocation& invocation);

}  // namespace fabled
