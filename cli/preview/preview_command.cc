#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command PreviewCommand() {
  return {.name = "preview",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
