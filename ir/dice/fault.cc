#include "ir/dice/fault.h"

namespace fabled {

Diagnostic& ReportDiceFault(const DiceFault& fault, const Site& string, Diagnostics& diagnostics,
                            size_t offset) {
  const auto begin = static_cast<uint32_t>(offset + fault.begin);
  const auto end = static_cast<uint32_t>(offset + fault.end);
  const Site site = string.part == Site::Part::kBytes
                        ? Site(Span{string.origin.file, string.begin + begin, string.begin + end})
                        : string.Inside(begin, end);
  Diagnostic& diagnostic = diagnostics.Report(fault.code, site, fault.message);
  if (!fault.help.empty()) diagnostic.Help(fault.help);
  if (const auto& text = fault.replacement) {
    diagnostic.Offer(text->empty() ? "remove it" : Cat("write ", Quote(*text)), Safety::kGuess,
                     {.site = site, .text = *text});
  }
  return diagnostic;
}

}  // namespace fabled
