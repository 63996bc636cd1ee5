#pragma once

#include <string>

#include "ir/program.h"

namespace fabled {

// "3 frameworks, 3 frames and 1 world".
std::string Summarize(const Program& program);

}  // namespace fabled
