#include "passes/framework/framework_passes.h"

namespace fabled {
namespace {

FrameworkScopes DeclareScopes(const Framework& framework) {
  FrameworkScopes scopes(QuoteFramework(framework));
  const KnownParts& known = framework.known;
  DeclareNamed(framework.inputs, known.inputs, scopes.inputs);
  DeclareNamed(framework.lists, known.lists, scopes.lists);
  DeclareNamed(framework.children, known.children, scopes.children);
  DeclareNamed(framework.actions, known.actions, scopes.actions);
  DeclareNamed(framework.ledger_functions, known.ledger_functions, scopes.ledger_functions);
  return scopes;
}

void ResolveInputNames(Framework& framework, const Scope<Input>& inputs, Diagnostics& diagnostics) {
  for (Pool& pool : framework.pools) {
    for (Ref<Input>& input : pool.inputs) pool.broken |= !inputs.Resolve(input, diagnostics);
    if (pool.method_input.given()) pool.broken |= !inputs.Resolve(pool.method_input, diagnostics);
  }
  for (ElementEffect& effect : framework.effects) {
    inputs.Resolve(effect.target, diagnostics);
    inputs.Resolve(effect.amount, diagnostics);
  }
}

void ResolveFrameworkNames(Framework& framework, const Scope<Framework>& frameworks,
                           const Scope<EntryList>& lists, Diagnostics& diagnostics) {
  for (EntryList& list : framework.lists) frameworks.Resolve(list.of, diagnostics);
  for (ChildElement& child : framework.children) {
    child.broken |= !frameworks.Resolve(child.of, diagnostics);
  }
  for (ElementAction& action : framework.actions) {
    for (ActionChoice& choice : action.choices) {
      frameworks.Resolve(choice.of, diagnostics);
      if (lists.Resolve(choice.from, diagnostics)) {
        choice.of.id = framework.lists[choice.from.id].of.id;
      }
    }
  }
}

}  // namespace

FrameworkNames ResolveNames(PassContext& context) {
  Table<Framework>& frameworks = context.program.frameworks;
  Diagnostics& diagnostics = context.diagnostics;
  FrameworkNames names;
  if (context.program.HasBroken(FileKind::kFramework)) names.frameworks.MarkIncomplete();
  names.scopes.reserve(frameworks.size());
  for (const Id<Framework> id : frameworks.ids()) {
    Framework& framework = frameworks[id];
    const bool declared =
        names.frameworks.Declare(framework.id, id, framework.at, "id", diagnostics);
    framework.repeated = !declared && !framework.id.empty();
    names.scopes.push_back(DeclareScopes(framework));
  }
  for (const Id<Framework> id : frameworks.ids()) {
    ResolveInputNames(frameworks[id], names[id].inputs, diagnostics);
    ResolveFrameworkNames(frameworks[id], names.frameworks, names[id].lists, diagnostics);
  }
  return names;
}

}  // namespace fabled
