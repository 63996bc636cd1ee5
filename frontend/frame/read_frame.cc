#include "frontend/readers.h"

namespace fabled {

// UNWRITTEN
void ReadFrame(Json, Reader&) {}

}  // namespace fabled
