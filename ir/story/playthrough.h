#pragma once

#include "ir/base/record.h"
#include "ir/source/site.h"

namespace fabled {

// UNWRITTEN
struct Playthrough {
  Origin at;
  std::string_view path;
  FABLED_RECORD(Playthrough, path)
};

}  // namespace fabled
