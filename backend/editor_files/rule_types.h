#pragma once

#include <string>
#include <string_view>

#include "ir/program.h"

namespace fabled {

// How a file written by `RuleTypes` starts.
inline constexpr std::string_view kRuleTypesMark = "// Written by `fabledc types`";

// TypeScript declarations of the rule API, with the program's own names. A framework whose fields
// could not be learned accepts any.
std::string RuleTypes(const Program& program);

}  // namespace fabled
