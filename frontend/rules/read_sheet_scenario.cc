#include "frontend/readers.h"

namespace fabled {

// UNWRITTEN
void ReadSheetScenario(Json, Reader&) {}

}  // namespace fabled
