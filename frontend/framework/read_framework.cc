#include "frontend/readers.h"

namespace fabled {

// UNWRITTEN
void ReadFramework(Json, Reader&) {}

}  // namespace fabled
