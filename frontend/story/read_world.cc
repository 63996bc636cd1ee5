#include "frontend/readers.h"

namespace fabled {

// UNWRITTEN
void ReadWorld(Json, Reader&) {}

}  // namespace fabled
