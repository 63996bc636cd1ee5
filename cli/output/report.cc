#include "cli/output/report.h"

#include <algorithm>
#include <cmath>

#include "cli/inspect/inspect.h"
#include "cli/output/json_printer.h"
#include "cli/output/pipeline_printers.h"
#include "cli/output/text_printer.h"

namespace fabled {
namespace {

std::string Tally(const Compilation& compilation) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::kError, Severity::kWarning}) {
    const size_t count = compilation.Count(severity);
    if (count > 0) counts.push_back(Count(count, WordOf(severity)));
  }
  return ListOf(counts);
}

void PrintAsText(const Invocation& invocation, Compilation& compilation) {
  const std::vector<Finding>& findings = compilation.findings;
  if (findings.empty()) return;
  // Warnings give way, so that the limit never hides what stopped the build.
  size_t errors_left = std::min(compilation.Count(Severity::kError), invocation.max_errors);
  size_t warnings_left = invocation.max_errors - errors_left;
  const Paint paint{invocation.color_err};
  std::string out;
  for (const Finding& finding : findings) {
    size_t& left = finding.severity == Severity::kError ? errors_left : warnings_left;
    if (left == 0) continue;
    --left;
    Append(out, FindingAsText(finding, compilation, paint), "\n");
  }
  if (findings.size() > invocation.max_errors) {
    Append(out, "… and ", findings.size() - invocation.max_errors,
           " more; --max-errors 0 shows all\n");
  }
  const auto error = std::ranges::find(findings, Severity::kError, &Finding::severity);
  const Code code = (error == findings.end() ? findings.front() : *error).code;
  PrintError(Cat(out, paint.Bold(Tally(compilation)), ". `fabledc explain ", NameOf(code),
                 "` tells more.\n"));
}

void PrintAsJson(Compilation& compilation, llvm::function_ref<void(JsonWriter&)> more_json) {
  JsonWriter json(JsonWriter::Layout::kIndented);
  WriteFindings(compilation, json.BeginObject().Key("diagnostics"));
  WriteStories(compilation, json.Key("stories"));
  if (const auto& scenarios = compilation.scenarios) {
    const size_t passed = std::ranges::count(*scenarios, true, &ScenarioResult::passed);
    json.Key("scenarios").BeginObject().Key("passed").Number(passed);
    json.Key("failed").Number(scenarios->size() - passed).EndObject();
  }
  if (more_json) more_json(json);
  Print(json.EndObject().Take() + "\n");
}

void PrintTimings(const Timings& timings) {
  double total = 0;
  const auto row = [](double milliseconds, std::string_view name) {
    const int64_t tenths = std::llround(milliseconds * 10);
    const std::string figure = Cat(tenths / 10, ".", tenths % 10);
    PrintError(Cat(RightAligned(figure, 8), " ms  ", name, "\n"));
  };
  for (const Timings::Phase& phase : timings.phases()) {
    row(phase.milliseconds, phase.name);
    total += phase.milliseconds;
  }
  row(total, "in all");
}

}  // namespace

int ExitStatus(const Invocation& invocation, const Compilation& compilation) {
  const auto is_io = [](const Finding& finding) {
    return finding.code == Code::kFileUnreadable || finding.code == Code::kToolMissing;
  };
  if (std::ranges::any_of(compilation.findings, is_io)) return kExitUsage;
  const bool denied = invocation.Has("--deny-warnings") && !compilation.findings.empty();
  return denied || compilation.has_errors() ? kExitContent : kExitFine;
}

int Report(const Invocation& invocation, Compilation& compilation,
           llvm::function_ref<void(JsonWriter&)> more_json) {
  if (invocation.format == OutputFormat::kJson) {
    PrintAsJson(compilation, more_json);
  } else if (invocation.format == OutputFormat::kSarif) {
    Print(FindingsAsSarif(compilation));
  } else if (invocation.format == OutputFormat::kGithub) {
    Print(FindingsAsGithub(compilation));
  } else {
    PrintAsText(invocation, compilation);
  }
  if (invocation.Has("--timings")) PrintTimings(compilation.timings);
  return ExitStatus(invocation, compilation);
}

}  // namespace fabled
