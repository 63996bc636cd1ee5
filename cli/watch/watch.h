#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "cli/command.h"
#include "cli/driver/target.h"

namespace fabled {

inline constexpr CommandFlag kWatchFlag = {"--watch", "", "Run again whenever a file is saved",
                                           "-w"};

// Gives `run`'s exit status; with `--watch`, calls it again after each change and never returns.
// The cache is null where nothing would reuse it.
int RunOrWatch(const Invocation& invocation, const Target& target,
               llvm::function_ref<int(CheckCache*)> run);

}  // namespace fabled
