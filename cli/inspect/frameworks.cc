#include "cli/inspect/inspect.h"

namespace fabled {

// UNWRITTEN
void WriteFrameworks(const Program&, JsonWriter& json) { json.Null(); }
std::string FrameworksAsText(const Program&) { return ""; }

}  // namespace fabled
