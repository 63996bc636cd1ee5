#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command DiffCommand() {
  return {.name = "diff",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
