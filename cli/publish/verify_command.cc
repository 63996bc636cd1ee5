#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command VerifyCommand() {
  return {.name = "verify",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
