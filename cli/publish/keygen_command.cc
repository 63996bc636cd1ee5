#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command KeygenCommand() {
  return {.name = "keygen",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
