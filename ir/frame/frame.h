#pragma once

#include "ir/base/record.h"
#include "ir/source/site.h"

namespace fabled {

// UNWRITTEN
struct Frame {
  Origin at;
  std::string_view path;
  FABLED_RECORD(Frame, path)
};

}  // namespace fabled
