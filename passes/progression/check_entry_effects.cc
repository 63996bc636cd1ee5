#include <map>
#include <set>

#include "passes/progression/page_checks.h"

namespace fabled {
namespace {

using Written = ProgressionNames::Written;

void ResolveEffect(ProgressionCheck& check, StatTable& stats, PageEntry& entry) {
  const ProgressionNames& names = check.names;
  if (entry.kind == Blueprint::kAddStat || entry.kind == Blueprint::kRemoveStat) {
    stats.ResolveChanged(entry.stat, Written::kValue);
  } else {
    stats.Resolve(entry.stat, Written::kValue);
  }
  names.Resolve(names.items, entry.item, Written::kValue, check.diagnostics);
  names.Resolve(names.professions, entry.profession, Written::kValue, check.diagnostics);
}

void CheckReleases(ProgressionCheck& check) {
  // A constraint whose stat or source is not known has none here, and may match any.
  std::set<std::pair<Id<RpgStat>, std::string_view>> held;
  std::map<Id<RpgStat>, Scope<PageEntry>> sources;
  for (const PageEntry& entry : check.progression.entries) {
    if (entry.kind != Blueprint::kConstrain) continue;
    held.emplace(entry.stat.id, entry.source);
    sources.try_emplace(entry.stat.id, "source").first->second.Add(entry.source, {});
  }
  if (check.entries_unsure || held.contains({{}, ""})) return;
  for (const PageEntry& entry : check.progression.entries) {
    if (entry.kind != Blueprint::kRelease || !entry.stat.id || entry.source.empty()) continue;
    if (held.contains({entry.stat.id, entry.source}) || held.contains({entry.stat.id, ""}) ||
        held.contains({{}, entry.source})) {
      continue;
    }
    const Site site = At(entry.at)["source"];
    const auto others = sources.find(entry.stat.id);
    check.diagnostics
        .Report(Code::kReferenceUnknown, site, "nothing constrains ", Quote(entry.stat.name),
                " under the source ", Quote(entry.source))
        .Suggest(site, entry.source,
                 others == sources.end() ? "" : others->second.Nearest(entry.source))
        .Help("a release lifts the constrain_player_stat that has the same stat and source");
  }
}

}  // namespace

void CheckEntryEffects(ProgressionCheck& check, StatTable& stats) {
  for (PageEntry& entry : check.progression.entries) ResolveEffect(check, stats, entry);
  CheckReleases(check);
}

}  // namespace fabled
