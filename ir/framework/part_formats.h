#pragma once

// The parts of a framework's format that other formats use too, or that have a file of their own.

#include "ir/format/shape.h"

namespace fabled {

// A `where` or a `visibleIf`.
Shape FieldTestsFormat();
Shape PoolFormat();

}  // namespace fabled
