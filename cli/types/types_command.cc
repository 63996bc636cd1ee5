#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command TypesCommand() {
  return {.name = "types",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
