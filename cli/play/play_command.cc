#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command PlayCommand() {
  return {.name = "play",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
