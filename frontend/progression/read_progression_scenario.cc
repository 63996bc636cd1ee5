#include "frontend/readers.h"

namespace fabled {

// UNWRITTEN
void ReadProgressionScenario(Json, Reader&) {}

}  // namespace fabled
