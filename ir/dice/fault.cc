#include "ir/dice/fault.h"

namespace fabled {

void ReportDiceFault(const DiceFault& fault, const Site& string, Diagnostics& diagnostics) {
  const Site site =
      string.part == Site::Part::kBytes
          ? Site(Span{string.origin.file, string.begin + fault.begin, string.begin + fault.end})
          : string.Inside(fault.begin, fault.end);
  Diagnostic& diagnostic = diagnostics.Report(fault.code, site, fault.message);
  if (!fault.help.empty()) diagnostic.Help(fault.help);
  if (const auto& text = fault.replacement) {
    diagnostic.Offer(text->empty() ? "remove it" : Cat("write ", Quote(*text)), Safety::kGuess,
                     {.site = site, .text = *text});
  }
}

}  // namespace fabled
