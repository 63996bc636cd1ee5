#include "frontend/readers.h"

namespace fabled {

// UNWRITTEN
void ReadPlaythrough(Json, Reader&) {}

}  // namespace fabled
