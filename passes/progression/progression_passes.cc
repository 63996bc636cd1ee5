#include "passes/progression/progression_passes.h"

#include <algorithm>
#include <iterator>

#include "passes/progression/page_checks.h"

namespace fabled {
namespace {

// Moves out what the pages' readers made.
template <typename Row>
std::vector<Row> TakeFromPages(Table<Page>& pages, std::vector<Row> Page::*member) {
  size_t count = 0;
  for (const Page& page : pages) count += (page.*member).size();
  std::vector<Row> rows;
  rows.reserve(count);
  for (Page& page : pages) {
    std::ranges::move(page.*member, std::back_inserter(rows));
    page.*member = std::vector<Row>();
  }
  return rows;
}

void DeclareEntries(ProgressionCheck& check, const Program& program) {
  Table<PageEntry>& entries = check.progression.entries;
  const bool unread = program.HasBroken(FileKind::kPage) ||
                      std::ranges::any_of(program.pages, &Page::entries_broken);
  if (unread) check.names.entries.MarkIncomplete();
  check.names.entries.DeclareAll(entries, check.diagnostics);
  check.entries_unsure = unread || std::ranges::any_of(entries, [](const PageEntry& entry) {
                           return entry.blueprint.empty();
                         });
}

// Sets the ids that the runtime follows. `CheckMentions` reports those that fail.
void LinkEntries(ProgressionCheck& check) {
  const auto link = [&](Ref<PageEntry>& ref) { ref.id = check.names.entries.Find(ref.name); };
  for (PageEntry& entry : check.progression.entries) {
    for (Ref<PageEntry>& trigger : entry.triggers) link(trigger);
    for (EntryCriterion& criterion : entry.criteria) link(criterion.fact);
    for (EntryModifier& modifier : entry.modifiers) link(modifier.fact);
    if (entry.kind == Blueprint::kConfiguration && !check.progression.configuration) {
      check.progression.configuration = check.progression.entries.IdOf(entry);
    }
  }
}

// Typewriter's ids are random, so an author often writes the name that its editor shows.
class UnknownEntryReporter {
 public:
  explicit UnknownEntryReporter(ProgressionCheck& check) : check_(check) {}

  void Report(const Ref<PageEntry>& ref) {
    if (!check_.names.entries.complete()) return;
    if (ids_by_name_.empty()) Index();
    const auto named = ids_by_name_.find(ref.name);
    if (named == ids_by_name_.end() || named->second.empty()) {
      return check_.names.entries.ReportUnknown(ref.name, ref.at, check_.diagnostics);
    }
    check_.diagnostics
        .Report(Code::kReferenceUnknown, ref.at, "there is no entry with the id ", Quote(ref.name))
        .Help("that is an entry's name, and a page needs the id")
        .Suggest(ref.at, ref.name, named->second);
  }

 private:
  void Index() {
    for (const PageEntry& entry : check_.progression.entries) {
      const auto [known, added] = ids_by_name_.try_emplace(entry.name, entry.id);
      if (!added) known->second = "";
    }
  }

  ProgressionCheck& check_;
  NameMap<std::string_view> ids_by_name_;  // Empty for a name that several have.
};

void CheckMentions(ProgressionCheck& check, std::vector<EntryMention> mentions) {
  UnknownEntryReporter unknown(check);
  for (EntryMention& mention : mentions) {
    mention.entry.id = check.names.entries.Find(mention.entry.name);
    if (!mention.entry.id) {
      unknown.Report(mention.entry);
      continue;
    }
    CheckEntryRole(check.progression.entries[mention.entry.id], mention.role, mention.entry,
                   ProgressionNames::Written::kValue, check.diagnostics);
  }
}

void CheckConstraintRanges(ProgressionCheck& check) {
  for (const PageEntry& entry : check.progression.entries) {
    if (!entry.min || !entry.max || *entry.min <= *entry.max) continue;
    check.diagnostics
        .Report(Code::kStatRange, At(entry.at)["min"], "this constraint's min, ", *entry.min,
                ", is over its max, ", *entry.max)
        .Help("lower \"min\" or raise \"max\"");
  }
}

void ReportMissingConfiguration(ProgressionCheck& check, const Program& program) {
  const Table<PageEntry>& entries = check.progression.entries;
  const auto user = std::ranges::find_if(
      entries, [](const PageEntry& entry) { return entry.kind != Blueprint::kForeign; });
  const bool by_entry = user != entries.end();
  if (check.entries_unsure || (!by_entry && program.progression_scenarios.empty())) return;
  check.diagnostics
      .Report(Code::kRpgConfigMissing,
              by_entry ? user->at : program.progression_scenarios.begin()->at,
              "No btc_rpgcore_configuration entry found! This ", by_entry ? "entry" : "scenario",
              " needs one")
      .Help("add an entry of that type to a page in pages/: RPG Core loads nothing without it");
}

void RefuseSecondConfiguration(ProgressionCheck& check, const RpgConfiguration& first,
                               const RpgConfiguration& second) {
  check.diagnostics
      .Report(Code::kRpgConfigDuplicate, second.at, "this is a second btc_rpgcore_configuration")
      .Note(first.at, "the first is here")
      .Help("move its sections into the first, and remove it");
  NameSet& excused = check.names.excused;
  for (const StatDefinition& definition : second.definitions) {
    excused.insert(definition.stat.id);
    for (const Ref<RpgStat>& alias : definition.aliases) excused.insert(alias.name);
  }
  for (const RpgItem& item : second.tables.items) excused.insert(item.id);
  for (const RpgGem& gem : second.tables.gems) excused.insert(gem.id);
  for (const Profession& profession : second.tables.professions) excused.insert(profession.id);
}

void MarkGaps(ProgressionNames& names, const RpgConfiguration::Gaps& gaps) {
  if (gaps.stats) names.stats.MarkIncomplete();
  if (gaps.items) names.items.MarkIncomplete();
  if (gaps.gems) names.gems.MarkIncomplete();
  if (gaps.professions) names.professions.MarkIncomplete();
}

void CheckConfiguration(ProgressionCheck& check, std::vector<RpgConfiguration>& configurations,
                        const Table<Page>& pages) {
  RpgConfiguration& configuration = configurations.front();
  for (size_t i = 1; i < configurations.size(); ++i) {
    RefuseSecondConfiguration(check, configuration, configurations[i]);
  }
  MarkGaps(check.names, configuration.gaps);
  StatTable stats(check, configuration);
  CheckCatalog(check, stats);
  CheckEntryEffects(check, stats);
  CheckServerNeeds(check, configuration);
  stats.ReportAssumed(pages);
}

}  // namespace

void CheckProgression(PassContext& context) {
  Program& program = context.program;
  if (program.pages.empty() && program.progression_scenarios.empty()) return;
  std::vector<RpgConfiguration> configurations =
      TakeFromPages(program.pages, &Page::configurations);
  const auto progression = std::make_shared<Progression>();
  if (!configurations.empty()) *progression = std::move(configurations.front().tables);
  progression->entries.rows() = TakeFromPages(program.pages, &Page::entries);

  ProgressionNames names;
  ProgressionCheck check{*progression, names, context.diagnostics};
  DeclareEntries(check, program);
  LinkEntries(check);
  CheckMentions(check, TakeFromPages(program.pages, &Page::mentions));
  CheckConstraintRanges(check);
  if (configurations.empty()) {
    ReportMissingConfiguration(check, program);
    MarkGaps(names, {true, true, true, true});
    // With no pages at all, the missing configuration is the one mistake.
    if (program.pages.empty()) names.entries.MarkIncomplete();
  } else {
    CheckConfiguration(check, configurations, program.pages);
  }
  ResolveScenarios(check, program.progression_scenarios);
  program.progression = progression;
}

}  // namespace fabled
