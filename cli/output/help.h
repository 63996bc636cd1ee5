#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace fabled {

// "fabledc build [DIR] [flags]".
std::string UsageLine(const Command& command);
std::string Overview(const std::vector<Command>& commands);
std::string HelpOf(const Command& command);

}  // namespace fabled
