#include "passes/framework/framework_passes.h"
#include "passes/framework/ranges.h"

namespace fabled {

void CheckModifiers(PassContext& context) {
  Diagnostics& diagnostics = context.diagnostics;
  for (Framework& framework : context.program.frameworks) {
    if (framework.modifiers.empty()) continue;
    Scope<Modifier> labels("modifier label");
    for (const Id<Modifier> id : framework.modifiers.ids()) {
      Modifier& modifier = framework.modifiers[id];
      const auto in_order = [&](const ModifierRange& range, std::string_view key) {
        return CheckRangeOrder(range.min, range.max, modifier.at, key, Code::kValueInvalid,
                               diagnostics);
      };
      modifier.broken |= !in_order(modifier.each, "each");
      in_order(modifier.total, "total");
      if (modifier.label != kNoEffect) {
        modifier.broken |= !labels.Declare(modifier.label, id, modifier.at, "label", diagnostics);
        continue;
      }
      modifier.broken = true;
      diagnostics
          .Report(Code::kValueInvalid, At(modifier.at)["label"], "a modifier cannot be labelled ",
                  Quote(kNoEffect))
          .Help("that is the target of an effect that changes nothing");
    }
  }
}

}  // namespace fabled
