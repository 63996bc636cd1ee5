#pragma once

// The files that are installed beside fabledc, made from its commands' declarations.

#include <string>
#include <vector>

#include "cli/command.h"

namespace fabled {

std::string ManPage(const std::vector<Command>& commands);
std::string BashCompletions(const std::vector<Command>& commands);
std::string ZshCompletions(const std::vector<Command>& commands);
std::string FishCompletions(const std::vector<Command>& commands);

}  // namespace fabled
