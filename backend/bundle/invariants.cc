#include "backend/bundle/invariants.h"

namespace fabled::bundle {

void CheckInvariants(const Program&) {}

}  // namespace fabled::bundle
