#pragma once

// One value against one input.

#include <algorithm>
#include <cmath>

#include "ir/framework/input.h"
#include "runtime/creation/creation.h"

namespace fabled {

// The first thing that a value has wrong. An action's input leaves `kRange` to its rule.
enum class Misfit : uint8_t { kNone, kType, kOption, kFraction, kRange };

// All but the options.
inline Misfit MisfitOfTypeOrRange(const Input& input, const Value& value) {
  if (value.type() != input.type) return Misfit::kType;
  if (!value.is_number() || input.open_ended) return Misfit::kNone;
  const double number = value.number();
  if (input.integer && number != std::floor(number)) return Misfit::kFraction;
  const bool outside = (input.min && number < *input.min) || (input.max && number > *input.max);
  return outside ? Misfit::kRange : Misfit::kNone;
}

inline Misfit MisfitOf(const Input& input, const Value& value) {
  const auto& options = input.options;
  if (value.type() == input.type && !options.empty() && !input.open_ended &&
      std::find(options.begin(), options.end(), value) == options.end()) {
    return Misfit::kOption;
  }
  return MisfitOfTypeOrRange(input, value);
}

// The first option, else a number in range, false or "".
Value PlainValueOf(const Input& input);

// "a whole number from 1 to 5", `"Ring" or "Cloak"`: what an input takes.
std::string DescribeAllowed(const Input& input);

// INPUT_INVALID for a value that does not fit, without `declaration`.
CreationFault DescribeMisfit(const Input& input, const Value& value, Misfit misfit);

// Reports such a fault at the value, with the fixes that apply.
Diagnostic& ReportMisfit(const CreationFault& fault, const Input& input, const Site& value,
                         Diagnostics& diagnostics);

}  // namespace fabled
