#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ir/format/shape.h"

namespace fabled {

// A JSON Schema (draft 7, which every editor reads) for a file that has one of `formats`. It never
// refuses what `CheckShape` accepts, and it checks shapes only: no reference, and no rule.
std::string JsonSchemaOf(std::string_view title, std::span<const Shape* const> formats);

}  // namespace fabled
