#pragma once

#include "ir/base/record.h"
#include "ir/source/site.h"

namespace fabled {

// UNWRITTEN
struct World {
  Origin at;
  std::string_view path;
  FABLED_RECORD(World, path)
};

}  // namespace fabled
