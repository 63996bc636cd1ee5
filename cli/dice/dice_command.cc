#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command DiceCommand() {
  return {.name = "dice",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
