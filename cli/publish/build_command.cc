#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command BuildCommand() {
  return {.name = "build",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
