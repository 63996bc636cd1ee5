#pragma once

#include "cli/driver/compilation.h"
#include "ir/base/json_writer.h"

namespace fabled {

// The list that `--format json` gives as `diagnostics`.
void WriteFindings(Compilation& compilation, JsonWriter& json);

}  // namespace fabled
