#include "passes/framework/field_tests.h"
#include "passes/framework/framework_passes.h"

namespace fabled {
namespace {

void CheckAppliesTo(const Modifier& modifier, const Framework& framework,
                    const Scope<Field>& fields, Diagnostics& diagnostics) {
  if (!fields.complete()) return;
  for (size_t i = 0; i < modifier.applies_to.size(); ++i) {
    const std::string_view name = modifier.applies_to[i];
    if (name.empty() || fields.Find(name)) continue;
    const Site site = At(modifier.at)["appliesTo"][i];
    diagnostics
        .Report(Code::kModifierTargetUnknown, site, Quote(name), " is not a field of ",
                QuoteFramework(framework))
        .Suggest(site, name, fields.Nearest(name))
        .Help("\"appliesTo\" is a note for people, so no rule is affected");
  }
}

}  // namespace

void CheckFieldReferences(PassContext& context, FrameworkNames& names) {
  Table<Framework>& frameworks = context.program.frameworks;
  Diagnostics& diagnostics = context.diagnostics;
  for (const Id<Framework> id : frameworks.ids()) {
    const Framework& framework = frameworks[id];
    const bool known =
        framework.fields_known && framework.known.ledger_functions && framework.known.modifiers;
    names.scopes[id.index].fields.AddAll(framework.fields, &Field::name, known);
  }
  const auto check_tests = [&](std::vector<FieldTest>& tests, Id<Framework> tested) {
    if (tested) CheckFieldTests(tests, frameworks[tested], names[tested], diagnostics);
  };
  for (const Id<Framework> id : frameworks.ids()) {
    Framework& framework = frameworks[id];
    for (const Modifier& modifier : framework.modifiers) {
      CheckAppliesTo(modifier, framework, names[id].fields, diagnostics);
    }
    for (EntryList& list : framework.lists) {
      if (list.of.id) ResolveForeign(names[list.of.id].fields, list.distinct_by, diagnostics);
      for (ListCap& cap : list.caps) check_tests(cap.where, list.of.id);
    }
    for (ElementAction& action : framework.actions) {
      for (ActionChoice& choice : action.choices) check_tests(choice.where, choice.of.id);
    }
  }
}

}  // namespace fabled
