#pragma once

#include <vector>

#include "ir/progression/catalog.h"
#include "ir/progression/page_entry.h"

namespace fabled {

// The content of all pages, with every name resolved. Each id in it indexes one of its own tables.
struct Progression {
  Table<PageEntry> entries;     // In the order of files, then as written.
  Id<PageEntry> configuration;  // None for pages that do not use RPG Core: the rest is then empty.
  Table<RpgStat> stats;
  Table<ItemCategory> categories;
  Table<RpgItem> items;
  Table<ItemSet> sets;
  Table<RpgGem> gems;
  Table<Profession> professions;
  // The weights of the global level.
  std::vector<ProfessionAmount> profession_weights;
  std::vector<FactAmount> fact_weights;
  FABLED_RECORD(Progression, entries, configuration, stats, categories, items, sets, gems,
                professions, profession_weights, fact_weights)
};

}  // namespace fabled
