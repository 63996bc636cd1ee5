#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command StatsCommand() {
  return {.name = "stats",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
