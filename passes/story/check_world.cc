#include "passes/story/check_world.h"

namespace fabled {

// UNWRITTEN
void CheckWorlds(Program&, const Project&, Diagnostics&) {}

}  // namespace fabled
