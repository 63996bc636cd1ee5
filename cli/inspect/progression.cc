#include "cli/inspect/inspect.h"

namespace fabled {

// UNWRITTEN
void WriteProgression(const Program&, JsonWriter& json) { json.Null(); }
std::string ProgressionAsText(const Program&) { return ""; }

}  // namespace fabled
