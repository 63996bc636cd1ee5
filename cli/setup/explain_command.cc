#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command ExplainCommand() {
  return {.name = "explain",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
