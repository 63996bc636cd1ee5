#pragma once

// What the bindings of a frame, a log line or a roll can name.

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>

#include "ir/program.h"
#include "passes/framework/names.h"

namespace fabled {

// How a binding is used, which decides what type it needs and what its faults are called.
enum class BindingUse : uint8_t { kShown, kSigned, kInDice, kInRoll };

// Calls `visit` with each binding of a text, from the left.
void ForEachBinding(const TextTemplate& text,
                    llvm::function_ref<void(const Binding&, BindingUse)> visit);

// Reports what is wrong with the dice of a text, whatever their bindings' values.
void CheckDiceInText(const TextTemplate& text, Diagnostics& diagnostics);

class BindingScope {
 public:
  // Without an action, only the framework's fields are in scope.
  BindingScope(const Program& program, const FrameworkNames& names, Id<Framework> framework,
               const ElementAction* action, Diagnostics& diagnostics);

  // Checks a binding in the string at `string`. None if it names nothing; `ValueType::kNone` if it
  // names something whose type is not known or is wrong for its use.
  std::optional<ValueType> Check(const Binding& binding, BindingUse use, const Site& string) const;

  Id<Input> FindInput(std::string_view name) const { return inputs_.Find(name); }

 private:
  struct Place {
    const Binding& binding;
    BindingUse use;
    const Site& string;
  };

  std::optional<ValueType> TypeOf(const Place& place) const;
  std::optional<ValueType> TypeOfField(const Place& place, Id<Framework> owner) const;
  Diagnostic& Report(const Place& place, Code code, std::string_view complaint) const;
  // Null if the scope is incomplete.
  Diagnostic* ReportUnknown(const Place& place, const UntypedScope& scope, bool is_last_name,
                            std::string_view what) const;

  const Program& program_;
  const FrameworkNames& names_;
  Id<Framework> framework_;
  const ElementAction* action_;
  Diagnostics& diagnostics_;
  Scope<Input> inputs_{"input"};
  Scope<ActionChoice> choices_{"choice"};
};

}  // namespace fabled
