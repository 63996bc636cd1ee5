#pragma once

#include "ir/base/record.h"
#include "ir/source/site.h"

namespace fabled {

// UNWRITTEN
struct Page {
  Origin at;
  std::string_view path;
  FABLED_RECORD(Page, path)
};

}  // namespace fabled
