#include "passes/framework/check_frameworks.h"

namespace fabled {

// UNWRITTEN
void CheckFrameworks(PassContext&) {}

}  // namespace fabled
