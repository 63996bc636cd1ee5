#pragma once

#include <optional>
#include <vector>

#include "cli/command.h"

namespace fabled {

struct ParsedCommand {
  const Command* command;
  Invocation invocation;
};

// None if there is nothing left to do, as after `--help`. Throws a `UsageError`.
std::optional<ParsedCommand> ParseArguments(std::vector<std::string> words,
                                            const std::vector<Command>& commands);

}  // namespace fabled
