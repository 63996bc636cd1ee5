#include "cli/commands.h"

namespace fabled {

// UNWRITTEN
Command LspCommand() {
  return {.name = "lsp",
          .run = [](const Invocation&) -> int { throw UsageError("not written yet"); }};
}

}  // namespace fabled
