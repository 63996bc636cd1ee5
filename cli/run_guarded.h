#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

namespace fabled {

// Runs a program's work so that it ends with a message and an exit status, never with a signal or
// an uncaught exception.
int RunGuarded(llvm::function_ref<int()> work);

}  // namespace fabled
