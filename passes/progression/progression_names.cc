#include "passes/progression/progression_names.h"

namespace fabled {

std::string DescribeEntryKind(const PageEntry& entry) {
  if (entry.kind == Blueprint::kForeign) return Cat("a ", Quote(entry.blueprint), " entry");
  if (IsAction(entry.kind)) return "an action";
  if (IsComputedFact(entry.kind)) return "a fact";
  if (entry.kind == Blueprint::kConfiguration) return "the configuration";
  return entry.kind == Blueprint::kPlayerState ? "a player state artifact"
                                               : "a profession data artifact";
}

void CheckEntryRole(const PageEntry& entry, EntryRole role, const Ref<PageEntry>& ref,
                    ProgressionNames::Written written, Diagnostics& diagnostics) {
  if (entry.kind == Blueprint::kForeign || role == EntryRole::kAny) return;
  if (role == EntryRole::kTrigger && IsAction(entry.kind)) return;
  if (role == EntryRole::kFact && IsComputedFact(entry.kind)) return;
  const Site site = ProgressionNames::SiteOf(ref, written);
  if (role == EntryRole::kStoredFact && IsComputedFact(entry.kind)) {
    const bool of_stat = entry.kind == Blueprint::kStatFact;
    diagnostics
        .Report(Code::kReferenceKind, site, "the fact ", Quote(ref.name), " only reads ",
                of_stat ? "a stat" : "an item's count", ", and cannot be changed")
        .Note(entry.at, "declared here")
        .Help("trigger a ", of_stat ? "btc_stat_add_action" : "btc_give_item_action", " instead");
    return;
  }
  diagnostics
      .Report(Code::kReferenceKind, site, Quote(ref.name), " is ", DescribeEntryKind(entry),
              role == EntryRole::kTrigger ? ", and cannot be triggered" : ", not a fact")
      .Note(entry.at, "declared here")
      .Help("name ", role == EntryRole::kTrigger ? "an action" : "a fact", " here");
}

}  // namespace fabled
