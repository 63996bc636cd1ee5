#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command InitCommand() {
  return {.name = "init",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
