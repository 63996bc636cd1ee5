#include <malloc.h>

#include <algorithm>

#include "cli/main/parse_arguments.h"
#include "cli/run_guarded.h"

namespace {

// glibc grows a thread's heap a few pages at a time, and each step stalls the other threads' page
// faults. The room counts against `ulimit -d`, so the threads share a fixed amount.
void GrowHeapsInLargeSteps(int jobs) {
  constexpr int kRoom = 96 << 20;
  constexpr int kLargestFromHeap = 4 << 20;
  mallopt(M_TOP_PAD, kRoom / std::max(jobs, 2));
  mallopt(M_MMAP_THRESHOLD, kLargestFromHeap);
}

}  // namespace

int main(int argc, char** argv) {
  return fabled::RunGuarded([&] {
    const std::vector<fabled::Command> commands = fabled::AllCommands();
    const auto parsed = fabled::ParseArguments({argv + 1, argv + argc}, commands);
    if (!parsed) return fabled::kExitFine;
    GrowHeapsInLargeSteps(parsed->invocation.jobs);
    return parsed->command->run(parsed->invocation);
  });
}
