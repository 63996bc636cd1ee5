#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command ExportCommand() {
  return {.name = "export",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
