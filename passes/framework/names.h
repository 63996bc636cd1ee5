#pragma once

#include <string>
#include <vector>

#include "ir/diagnostics/scope.h"
#include "ir/framework/framework.h"

namespace fabled {

// The names that one framework declares.
struct FrameworkScopes {
  explicit FrameworkScopes(const std::string& owner)
      : inputs("input", owner),
        lists("list", owner),
        children("child", owner),
        actions("action", owner),
        ledger_functions("ledger function", owner),
        fields("field", owner) {}

  Scope<Input> inputs;
  Scope<EntryList> lists;
  Scope<ChildElement> children;
  Scope<ElementAction> actions;
  Scope<LedgerFunction> ledger_functions;
  Scope<Field> fields;  // Empty until `CheckFieldReferences`.
};

struct FrameworkNames {
  const FrameworkScopes& operator[](Id<Framework> id) const { return scopes.at(id.index); }

  Scope<Framework> frameworks{"framework"};
  std::vector<FrameworkScopes> scopes;
};

// How a message names a framework: by its id, or by its file if the id is wrong.
inline std::string QuoteFramework(const Framework& framework) {
  return Quote(framework.id.empty() ? framework.path : framework.id);
}

// As `Scope::Resolve`. The name is a key at `ref.at` if `is_key`.
template <typename Row>
bool ResolveForeign(const Scope<Row>& scope, ForeignRef& ref, Diagnostics& diagnostics,
                    bool is_key = false) {
  if (!ref.given()) return false;
  ref.Set(scope.Find(ref.name));
  if (!ref.position) scope.ReportUnknown(ref.name, is_key ? At(ref.at).Key() : ref.at, diagnostics);
  return ref.position.has_value();
}

}  // namespace fabled
