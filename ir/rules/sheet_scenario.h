#pragma once

#include "ir/base/record.h"
#include "ir/source/site.h"

namespace fabled {

// UNWRITTEN
struct SheetScenario {
  Origin at;
  std::string_view path;
  FABLED_RECORD(SheetScenario, path)
};

}  // namespace fabled
