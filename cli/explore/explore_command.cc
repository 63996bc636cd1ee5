#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command ExploreCommand() {
  return {.name = "explore",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
