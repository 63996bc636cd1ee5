#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command SchemaCommand() {
  return {.name = "schema",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
