#pragma once

#include <vector>

#include "passes/framework/names.h"

namespace fabled {

// Resolves a `where` or a `visibleIf` on the elements of `tested`, and reports a value that the
// field can never have.
void CheckFieldTests(std::vector<FieldTest>& tests, const Framework& tested,
                     const FrameworkScopes& scopes, Diagnostics& diagnostics);

}  // namespace fabled
