// libFuzzer's entry, for the target that FABLED_FUZZ_TARGET names. See tests/fuzz/run.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const fabled::FuzzTarget kTarget = [] {
    const char* name = std::getenv("FABLED_FUZZ_TARGET");
    const auto targets = fabled::FuzzTargets();
    const auto target = std::ranges::find(targets, std::string_view(name == nullptr ? "" : name),
                                          &fabled::FuzzTarget::name);
    if (target == targets.end()) std::abort();
    return *target;
  }();
  kTarget.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
