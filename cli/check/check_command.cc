#include "cli/commands.h"
#include "cli/driver/target.h"
#include "cli/output/report.h"
#include "cli/output/summary.h"

namespace fabled {
namespace {

int RunCheck(const Invocation& invocation) {
  Compilation compilation = Load(FindRepo(invocation.Argument(0), true), {.jobs = invocation.jobs});
  const int status = Report(invocation, compilation);
  if (status == kExitFine && invocation.format == OutputFormat::kText) {
    Print(Cat("Checked ", Summarize(compilation.program), ": no errors\n"));
  }
  return status;
}

}  // namespace

Command CheckCommand() {
  return {.name = "check",
          .summary = "Find every mistake, without running scenarios or writing a file",
          .arguments = {{"PATH", "A repo, or one .world.json file; by default the current folder"}},
          .example = "fabledc check --deny-warnings",
          .run = RunCheck};
}

}  // namespace fabled
