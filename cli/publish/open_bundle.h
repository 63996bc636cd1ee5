#pragma once

#include "cli/driver/compilation.h"

namespace fabled {

// A damaged bundle gives an empty program and one error. Throws a `UsageError` if the file cannot
// be read.
Compilation OpenBundle(const std::string& path);

}  // namespace fabled
