#pragma once

#include <span>

#include "frontend/rules/esbuild_log.h"
#include "frontend/rules/stage_rules.h"

namespace fabled {

// Null if no file has that path.
const StagedFile* FindStaged(std::span<const StagedFile> staged, std::string_view path);

// As RULE_SYNTAX or RULE_IMPORT, unless it follows from a file that is broken already.
void ReportEsbuildError(const EsbuildError& error, const StagedFile& file,
                        std::span<const StagedFile> staged, Diagnostics& diagnostics);

}  // namespace fabled
