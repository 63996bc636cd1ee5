#include "frontend/readers.h"

namespace fabled {

// UNWRITTEN
void ReadPage(Json, Reader&) {}

}  // namespace fabled
