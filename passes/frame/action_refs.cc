#include "ir/frame/frame.h"
#include "passes/frame/contract_edits.h"
#include "passes/frame/frame_passes.h"

namespace fabled {
namespace {

class ActionRefCheck {
 public:
  // `scopes` is null if the frame's framework is not known.
  ActionRefCheck(Frame& frame, const FrameworkScopes* scopes, Diagnostics& diagnostics)
      : frame_(frame), scopes_(scopes), diagnostics_(diagnostics) {}

  void Run() {
    if (!frame_.aliases_known) aliases_.MarkIncomplete();
    for (const Id<ActionAlias> id : frame_.aliases.ids()) {
      ActionAlias& alias = frame_.aliases[id];
      aliases_.Declare(alias.name, id, alias.at, "name", diagnostics_);
      if (scopes_ != nullptr && alias.function.given()) ResolveFunction(alias);
    }
    for (FrameNode& node : frame_.nodes) {
      if (!node.action.given()) continue;
      node.action.id = aliases_.Find(node.action.name);
      if (!node.action.id && aliases_.complete()) ReportButton(node.action);
    }
  }

 private:
  bool FunctionsAreKnown() const {
    return scopes_ != nullptr && scopes_->actions.complete() &&
           scopes_->ledger_functions.complete();
  }

  void ResolveFunction(ActionAlias& alias) {
    ForeignRef& function = alias.function;
    function.Set(scopes_->actions.Find(function.name));
    if (function.position) return;
    function.Set(scopes_->ledger_functions.Find(function.name));
    alias.is_ledger = function.position.has_value();
    if (alias.is_ledger || !FunctionsAreKnown()) return;
    ReportNotFound(function.name, function.at, NearestFunction(function.name));
  }

  std::string_view NearestFunction(std::string_view name) const {
    const std::string_view action = scopes_->actions.Nearest(name);
    return action.empty() ? scopes_->ledger_functions.Nearest(name) : action;
  }

  Diagnostic& ReportNotFound(std::string_view name, Origin at, std::string_view meant) {
    return diagnostics_
        .Report(Code::kActionMissing, at, "Action ", Quote(name),
                " not found in framework's actionFunctions/ledgerFunctions")
        .Suggest(at, name, meant);
  }

  void ReportButton(const Ref<ActionAlias>& ref) {
    const bool exists = scopes_ != nullptr && (scopes_->actions.Find(ref.name) ||
                                               scopes_->ledger_functions.Find(ref.name));
    if (!exists && FunctionsAreKnown()) {
      const std::string_view alias = aliases_.Nearest(ref.name);
      Diagnostic& missing =
          ReportNotFound(ref.name, ref.at, alias.empty() ? NearestFunction(ref.name) : alias);
      if (missing.helps.empty()) {
        missing.Help(
            "a button names an alias from \"dataContract\".\"actions\", whose "
            "\"functionRef\" names an action");
      }
      return;
    }
    if (!unaliased_.insert(ref.name).second) return;
    Diagnostic& missing = diagnostics_.Report(Code::kActionMissing, ref.at, "Action ",
                                              Quote(ref.name), " has no alias in this frame");
    if (!exists) {
      missing.Suggest(ref.at, ref.name, aliases_.Nearest(ref.name));
      return;
    }
    const auto entry = [](const std::string& name) {
      return Cat("{ \"name\": ", name, ", \"functionRef\": ", name, " }");
    };
    missing.Help("add ", entry(Quote(ref.name)), " to the contract's \"actions\"")
        .fixes.push_back(
            appender_.Add(Cat("Add the alias ", Quote(ref.name)), entry(JsonString(ref.name))));
  }

  Frame& frame_;
  const FrameworkScopes* scopes_;
  Diagnostics& diagnostics_;
  Scope<ActionAlias> aliases_{"alias"};
  NameSet unaliased_;  // One alias mends every button that lacks it.
  ContractAppender appender_{frame_, "actions", frame_.aliases_at};
};

}  // namespace

void CheckActionRefs(PassContext& context, const FrameworkNames& names) {
  for (Frame& frame : context.program.frames) {
    const Id<Framework> framework = frame.framework.id;
    ActionRefCheck(frame, framework ? &names[framework] : nullptr, context.diagnostics).Run();
  }
}

}  // namespace fabled
