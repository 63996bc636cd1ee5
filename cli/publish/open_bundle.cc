#include "cli/publish/open_bundle.h"

namespace fabled {

// UNWRITTEN
Compilation OpenBundle(const std::string&) { return {}; }

}  // namespace fabled
