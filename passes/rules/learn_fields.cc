#include "passes/rules/rule_passes.h"

namespace fabled {

// UNWRITTEN
void LearnFields(PassContext&) {}
void ComputePresets(PassContext&) {}

}  // namespace fabled
