#pragma once

#include "ir/diagnostics/diagnostic.h"

namespace fabled {

// Tells whether `min` and `max` are in order, and reports them if not. They are keys of `holder`,
// or of its member `key` if that is not empty.
bool CheckRangeOrder(double min, double max, Origin holder, std::string_view key, Code code,
                     Diagnostics& diagnostics);

}  // namespace fabled
