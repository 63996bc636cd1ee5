#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command GraphCommand() {
  return {.name = "graph",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
