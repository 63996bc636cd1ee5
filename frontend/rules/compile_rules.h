#pragma once

#include <memory>
#include <vector>

#include "frontend/rules/stage_rules.h"
#include "ir/rules/rule_bundle.h"

namespace fabled {

struct CompiledRules {
  // Owns its text. Null if esbuild could not be run. Files with errors are left out, and marked.
  std::shared_ptr<const RuleBundle> bundle;
  std::vector<Diagnostic> diagnostics;
};

// Bundles the staged files with esbuild. Asking it for its version takes a process more, and only a
// bundle needs that.
CompiledRules CompileRules(std::vector<StagedFile> staged, bool record_version);

}  // namespace fabled
