#include "cli/inspect/inspect.h"

namespace fabled {

// UNWRITTEN
void WriteStories(const Compilation&, JsonWriter& json) { json.Null(); }
std::string WorldsAsText(const Program&) { return ""; }

}  // namespace fabled
