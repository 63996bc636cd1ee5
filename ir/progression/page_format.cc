#include "ir/format/formats.h"

namespace fabled {

// UNWRITTEN
const Shape& PageFormat() {
  static const Shape kFormat = shape::Any();
  return kFormat;
}

}  // namespace fabled
