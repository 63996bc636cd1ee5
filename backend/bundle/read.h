#pragma once

// Reads a bundle's content back into the IR, and trusts none of it: each of these throws
// `BrokenProgram`. What they give views `content`, which must outlive it.

#include <string_view>

#include "ir/program.h"

namespace fabled::bundle {

Program ReadContent(std::string_view content);

// A program that holds only the world at this position, and touches none of the rest.
Program ReadOneWorld(std::string_view content, size_t position);

}  // namespace fabled::bundle
