#pragma once

#include "ir/base/record.h"
#include "ir/source/site.h"

namespace fabled {

// UNWRITTEN
struct Framework {
  Origin at;
  std::string_view path;
  FABLED_RECORD(Framework, path)
};

}  // namespace fabled
