#pragma once

#include <string>

#include "ir/program.h"

namespace fabled {

// "3 frameworks, 3 frames and 1 world".
std::string Summarize(const Program& program);
// "lantern-ferry 1.2.0", or the name alone.
std::string ReleaseName(const Project& project);

}  // namespace fabled
