#include "runtime/rule_worker/engine_cache.h"

#ifdef FABLED_BUILT_INS
// The engine reads the cache in place, and needs it aligned.
asm(".pushsection .rodata\n"
    ".balign 16\n"
    "fabled_built_ins:\n"
    ".incbin \"" FABLED_BUILT_INS
    "\"\n"
    "fabled_built_ins_end:\n"
    ".popsection");
extern "C" const char fabled_built_ins[];
extern "C" const char fabled_built_ins_end[];

std::string_view fabled::EmbeddedBuiltIns() { return {fabled_built_ins, fabled_built_ins_end}; }
#else
std::string_view fabled::EmbeddedBuiltIns() { return {}; }
#endif
