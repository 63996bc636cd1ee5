#pragma once

#include "passes/pipeline.h"

namespace fabled {

// Loads each rule file that a framework names, and fills in every `RuleRef::export_name`.
void FindRuleExports(PassContext& context);

}  // namespace fabled
