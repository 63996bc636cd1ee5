#pragma once

#include "frontend/json/json.h"
#include "ir/diagnostics/diagnostic.h"
#include "ir/format/shape.h"

namespace fabled {

// Reports every value that does not fit `shape`, and marks it broken. A misspelt key is reported
// once, and then stands, broken, for the key that was meant. Codes default to VALUE_INVALID.
//
// `value` must be given, and its document must not be const. A reader may call this again on a
// part that the file's shape left open with `Any`.
void CheckShape(Json value, const Shape& shape, Diagnostics& diagnostics);

// The part of a lazy, tagged, forms or either shape that `value` picks; null if it picks none.
const Shape* PickShape(Json value, const Shape& shape);

}  // namespace fabled
