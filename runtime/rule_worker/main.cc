// fabledc-rules: runs a repo's rules for fabledc, which is on the socket that is its standard
// input. This file starts SpiderMonkey; the scripts in script/ do the rest.

#include <js/Initialization.h>
#include <js/LocaleSensitive.h>
#include <js/MemoryCallbacks.h>
#include <js/Principals.h>
#include <jsapi.h>
#include <jsfriendapi.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <new>

#include "ir/base/embedded.h"
#include "runtime/rule_worker/engine_cache.h"
#include "runtime/rule_worker/limits.h"
#include "runtime/rule_worker/natives.h"
#include "runtime/rules/wire.h"

namespace fabled {

std::span<const EmbeddedFile> WorkerScripts();

namespace {

constexpr size_t kScriptStack = size_t{1} << 20;

// The engine makes each standard global when it is first named. Once the sandbox has named those
// that rules may have, no other ever comes to be.
bool globals_are_settled = false;

bool ResolveGlobal(JSContext* context, JS::HandleObject global, JS::HandleId name, bool* found) {
  return globals_are_settled || JS_ResolveStandardClass(context, global, name, found);
}

constexpr JSClassOps kGlobalOps = {.resolve = ResolveGlobal, .trace = JS_GlobalObjectTraceHook};
constexpr JSClass kGlobalClass = {"global", JSCLASS_GLOBAL_FLAGS, &kGlobalOps};

// The engine keeps the place of only the first fifty `throw`s, unless the realm is a trusted one.
// Trust grants nothing else here.
struct Trusted : JSPrincipals {
  bool write(JSContext* /*context*/, JSStructuredCloneWriter* /*writer*/) override { return false; }
  bool isSystemOrAddonPrincipal() override { return false; }
};

JSContext* StartEngine() {
  // The same digits on every machine, whatever its C library.
  JS::SetUseFdlibmForSinCosTan(true);
  if (!JS_Init()) return nullptr;
  JSContext* context = JS_NewContext(UINT32_MAX);
  if (context == nullptr) return nullptr;
  JS_SetNativeStackQuota(context, kScriptStack);
  JS::SetOutOfMemoryCallback(
      context, [](JSContext*, void*) { _exit(kWorkerOutOfMemory); }, nullptr);
  // Promises need a queue, though nothing ever runs it.
  const bool ready = js::UseInternalJobQueues(context) &&
                     LoadBuiltIns(context, EmbeddedBuiltIns()) &&
                     JS_SetDefaultLocale(JS_GetRuntime(context), "en-US");
  return ready ? context : nullptr;
}

// Each script is one function, which is called with the natives.
bool LoadScript(JSContext* context, const char* name, JS::MutableHandleValue function) {
  for (const EmbeddedFile& file : WorkerScripts()) {
    if (file.path == name) return EvaluateScript(context, name, file.bytes, function);
  }
  return false;
}

bool Serve(JSContext* context) {
  static Trusted trusted;
  JS_HoldPrincipals(&trusted);
  JS_SetTrustedPrincipals(context, &trusted);
  const JS::RootedObject global(
      context, JS_NewGlobalObject(context, &kGlobalClass, &trusted, JS::DontFireOnNewGlobalHook,
                                  JS::RealmOptions()));
  if (global == nullptr) return false;
  const JSAutoRealm realm(context, global);

  // driver(natives, sandbox) sets the globals up, and returns the loop that answers fabledc.
  JS::RootedValue driver(context);
  JS::RootedValue loop(context);
  JS::RootedValueArray<2> arguments(context);
  arguments[0].setObjectOrNull(MakeNatives(context));
  if (!LoadScript(context, "sandbox.js", arguments[1]) ||
      !LoadScript(context, "driver.js", &driver) ||
      !JS::Call(context, JS::UndefinedHandleValue, driver, arguments, &loop)) {
    return false;
  }
  globals_are_settled = true;
  JS_AddInterruptCallback(context, ReportTick);
  StartWatchdog(context);
  GiveUpFiles();
  return JS::Call(context, JS::UndefinedHandleValue, loop, JS::HandleValueArray::empty(), &driver);
}

}  // namespace
}  // namespace fabled

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == "--write-built-ins") {
    JSContext* context = JS_Init() ? JS_NewContext(JS::DefaultHeapMaxBytes) : nullptr;
    _exit(context != nullptr && fabled::WriteBuiltIns(context) ? 0 : 1);
  }
  struct stat input {};
  if (fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
    std::fputs("fabledc-rules is started by fabledc, and does nothing on its own\n", stderr);
    return 2;
  }
  fabled::LimitMemory();
  std::set_new_handler([] { _exit(fabled::kWorkerOutOfMemory); });
  JSContext* context = fabled::StartEngine();
  // The engine is not shut down: that takes time, and frees nothing that outlives the process.
  _exit(context != nullptr && fabled::Serve(context) ? 0 : fabled::kWorkerCannotStart);
}
