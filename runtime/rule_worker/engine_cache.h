#pragma once

// Half of SpiderMonkey's start is spent parsing the built-ins that it has in JavaScript. So the
// build runs a first worker that saves them parsed, and compiles that into the real one.

#include <string_view>

struct JSContext;

namespace fabled {

// With another build of the library than the cache was made by, it parses them after all.
bool LoadBuiltIns(JSContext* context, std::string_view cache);
// Parses them, and writes the cache to standard output.
bool WriteBuiltIns(JSContext* context);

// Empty in the first worker.
std::string_view EmbeddedBuiltIns();

}  // namespace fabled
