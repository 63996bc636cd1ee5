#include "cli/test/junit.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <map>

#include "cli/output/text_printer.h"

namespace fabled {
namespace {

// XML has no way to write most control characters, so `Visible` spells them out first.
std::string XmlText(std::string_view text) {
  std::string lines;
  for (const std::string_view line : Split(text, '\n')) Append(lines, Visible(line), "\n");
  lines.pop_back();
  return absl::StrReplaceAll(lines, {{"&", "&amp;"},
                                     {"<", "&lt;"},
                                     {">", "&gt;"},
                                     {"\"", "&quot;"},
                                     {"\uFFFE", "\uFFFD"},
                                     {"\uFFFF", "\uFFFD"}});
}

std::string JunitCase(std::string_view name, std::string_view file, std::string_view element,
                      const std::vector<const Finding*>& errors, Compilation& compilation) {
  std::string out = Cat("    <testcase classname=\"", XmlText(compilation.program.project.name),
                        "\" name=\"", XmlText(name), "\"");
  if (!file.empty()) Append(out, " file=\"", XmlText(Cat(compilation.path_prefix, file)), "\"");
  if (element.empty()) return out + "/>\n";
  Append(out, ">\n      <", element);
  if (!errors.empty()) {
    Append(out, " type=\"", NameOf(errors[0]->code), "\" message=\"", XmlText(errors[0]->message),
           "\"");
  }
  out += ">";
  for (const Finding* error : errors) out += XmlText(FindingAsText(*error, compilation, {}));
  return Cat(out, "</", element, ">\n    </testcase>\n");
}

}  // namespace

std::string ResultsAsJunit(Compilation& compilation) {
  const std::vector<ScenarioResult>& results = *compilation.scenarios;
  std::map<FileId, std::vector<const Finding*>> by_failed_scenario;
  for (const ScenarioResult& result : results) {
    if (!result.passed) by_failed_scenario[result.file];
  }
  // A rule's failure is in the rule's file, with a note on the scenario that called it.
  std::vector<const Finding*> others;
  for (const Finding& finding : compilation.findings) {
    if (finding.severity != Severity::kError) continue;
    auto owner = by_failed_scenario.find(finding.span.file);
    for (const Finding::Note& note : finding.notes) {
      if (owner == by_failed_scenario.end()) owner = by_failed_scenario.find(note.span.file);
    }
    (owner == by_failed_scenario.end() ? others : owner->second).push_back(&finding);
  }

  std::string cases = others.empty() ? "" : JunitCase("check", "", "error", others, compilation);
  const size_t failures = by_failed_scenario.size();
  for (const ScenarioResult& result : results) {
    cases +=
        JunitCase(result.id, compilation.sources.Path(result.file), result.passed ? "" : "failure",
                  by_failed_scenario[result.file], compilation);
  }
  const size_t errors = others.empty() ? 0 : 1;
  const std::string counts = Cat(" tests=\"", results.size() + errors, "\" failures=\"", failures,
                                 "\" errors=\"", errors, "\"");
  return Cat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", counts,
             ">\n  <testsuite name=\"", XmlText(compilation.program.project.name), "\"", counts,
             ">\n", cases, "  </testsuite>\n</testsuites>\n");
}

}  // namespace fabled
