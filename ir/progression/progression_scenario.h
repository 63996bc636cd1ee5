#pragma once

#include "ir/base/record.h"
#include "ir/source/site.h"

namespace fabled {

// UNWRITTEN
struct ProgressionScenario {
  Origin at;
  std::string_view path;
  FABLED_RECORD(ProgressionScenario, path)
};

}  // namespace fabled
