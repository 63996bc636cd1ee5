#include "passes/playthrough/playthroughs.h"

namespace fabled {

// UNWRITTEN
void CheckPlaythroughs(PassContext&) {}
void RunPlaythroughs(TestRun&) {}

}  // namespace fabled
