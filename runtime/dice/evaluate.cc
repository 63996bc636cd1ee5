#include "ir/base/text.h"

namespace fabled {

// UNWRITTEN

}  // namespace fabled
