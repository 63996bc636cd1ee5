#include "runtime/rule_worker/engine_cache.h"

#include <dlfcn.h>
#include <js/BuildId.h>
#include <js/Initialization.h>
#include <jsapi.h>
#include <sys/stat.h>

#include <cstdio>
#include <string>

namespace fabled {
namespace {

// A distribution may patch the library and keep its version, so the file's size counts too.
bool IdentifyLibrary(JS::BuildIdCharVector* id) {
  const char* version = JS_GetImplementationVersion();
  Dl_info library{};
  struct stat file {};
  if (dladdr(version, &library) != 0) stat(library.dli_fname, &file);
  const std::string text = version + (" " + std::to_string(file.st_size));
  return id->append(text.data(), text.size());
}

}  // namespace

bool LoadBuiltIns(JSContext* context, std::string_view cache) {
  JS::SetProcessBuildIdOp(IdentifyLibrary);
  return JS::InitSelfHostedCode(context,
                                {reinterpret_cast<const uint8_t*>(cache.data()), cache.size()});
}

bool WriteBuiltIns(JSContext* context) {
  JS::SetProcessBuildIdOp(IdentifyLibrary);
  return JS::InitSelfHostedCode(context, nullptr, [](JSContext*, JS::SelfHostedCache cache) {
    return std::fwrite(cache.data(), 1, cache.size(), stdout) == cache.size() &&
           std::fflush(stdout) == 0;
  });
}

}  // namespace fabled
