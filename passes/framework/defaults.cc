#include "passes/framework/framework_passes.h"
#include "runtime/creation/input_fit.h"

namespace fabled {
namespace {

void CheckDefault(Input& input, Diagnostics& diagnostics) {
  if (input.default_broken && input.default_value.is_none())
    input.default_value = PlainValueOf(input);
  if (input.broken || input.default_broken || input.default_value.is_none()) return;
  const Misfit misfit = MisfitOf(input, input.default_value);
  if (misfit == Misfit::kNone) return;
  CreationFault fault = DescribeMisfit(input, input.default_value, misfit);
  fault.message.insert(0, "the default of ");
  ReportMisfit(fault, input, At(input.at)["defaultValue"], diagnostics);
  input.default_value = PlainValueOf(input);
  input.default_broken = true;
}

}  // namespace

void CheckDefaults(PassContext& context) {
  for (Framework& framework : context.program.frameworks) {
    for (Input& input : framework.inputs) CheckDefault(input, context.diagnostics);
    for (ElementAction& action : framework.actions) {
      for (Input& input : action.inputs) CheckDefault(input, context.diagnostics);
    }
  }
}

}  // namespace fabled
