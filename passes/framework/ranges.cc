#include "passes/framework/ranges.h"

namespace fabled {

bool CheckRangeOrder(double min, double max, Origin holder, std::string_view key, Code code,
                     Diagnostics& diagnostics) {
  if (min <= max) return true;
  const Site object = key.empty() ? At(holder) : At(holder)[key];
  diagnostics.Report(code, object["min"], "\"min\" is ", min, ", which is above \"max\", ", max)
      .Help("no value lies between them")
      .fixes.push_back({"Swap \"min\" and \"max\"",
                        Safety::kGuess,
                        {{.site = object["min"], .text = FormatNumber(max)},
                         {.site = object["max"], .text = FormatNumber(min)}}});
  return false;
}

}  // namespace fabled
