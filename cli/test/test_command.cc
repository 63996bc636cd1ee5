#include <algorithm>

#include "cli/commands.h"
#include "cli/driver/target.h"
#include "cli/output/report.h"

namespace fabled {
namespace {

int RunTest(const Invocation& invocation) {
  Compilation compilation = Load(FindRepo(invocation.Argument(0)), {.jobs = invocation.jobs});
  Test(compilation, invocation.jobs, invocation.Value("--filter").value_or(""));
  const int status = Report(invocation, compilation);
  if (status == kExitFine && invocation.format == OutputFormat::kText) {
    Print(Cat(Count(compilation.scenarios->size(), "scenario"), " passed\n"));
  }
  return status;
}

}  // namespace

Command TestCommand() {
  return {
      .name = "test",
      .summary = "Check, then run the scenarios",
      .arguments = {{"DIR", "The repo; by default the current folder"}},
      .flags = {{"--filter", "TEXT", "Run only the scenarios whose id or file name holds TEXT"}},
      .example = "fabledc test --filter ferry",
      .run = RunTest};
}

}  // namespace fabled
