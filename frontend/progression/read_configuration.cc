#include "frontend/progression/page_values.h"

namespace fabled {
namespace {

// Whether a required list is missing or wrong.
bool IsUnread(Json list) { return !list.is_list(); }

RpgConfiguration::Artifact ReadArtifact(Json section, Reader& reader) {
  const Json id = section["artifact"];
  return {reader.Reference<PageEntry>(id), id.broken()};
}

StatDefinition ReadStatDefinition(Json json, Reader& reader) {
  const std::optional<StatUnit> unit = json["unit"].word<StatUnit>();
  const RpgStat stat = {.id = reader.Text(json["id"]),
                        .scope = json["scope"].word<StatScope>().value_or(StatScope::kBoth),
                        .unit = unit.value_or(StatUnit::kPoints),
                        .integer = json["integer"].is_true(),
                        .attribute = reader.Text(json["attribute"]["name"]),
                        .attribute_base = json["attribute"]["base"].number().value_or(0)};
  const auto alias = [&](Json name) { return reader.Reference<RpgStat>(name); };
  return {stat, json.at(), reader.Each(json["aliases"], alias), !unit};
}

StatOverride ReadStatOverride(Json json, Reader& reader) {
  const Json initial = SwitchedOn(json["defaultValue"], reader);
  const Json min = SwitchedOn(json["minValue"], reader);
  const Json max = SwitchedOn(json["maxValue"], reader);
  return {.stat = reader.Reference<RpgStat>(json["stat"]),
          .at = json.at(),
          .display_name = reader.Text(json["displayName"]),
          .display_format = reader.Text(json["displayFormat"]),
          .default_value = initial.number(),
          .min_value = min.number(),
          .max_value = max.number(),
          .percentage_multiplier = SwitchedOn(json["percentageMultiplier"], reader).number(),
          .range_broken = initial.broken() || min.broken() || max.broken()};
}

void ReadStatsSection(Json section, Reader& reader, RpgConfiguration& configuration) {
  const Json definitions = section["definitions"];
  configuration.stats_artifact = ReadArtifact(section, reader);
  configuration.lists_every_stat = definitions.given() || definitions.broken();
  configuration.gaps.stats = definitions.broken();
  for (const Json definition : definitions) {
    configuration.definitions.push_back(ReadStatDefinition(definition, reader));
    configuration.gaps.stats |= definition["aliases"].broken();
  }
  configuration.overrides =
      reader.Each(section["stats"], [&](Json json) { return ReadStatOverride(json, reader); });
}

RpgItem ReadCatalogItem(Json json, Id<ItemCategory> category, Reader& reader) {
  const Json sockets = SwitchedOn(json["sockets"], reader);
  return {.id = reader.Text(json["id"]),
          .name = reader.Text(json["name"]),
          .category = category,
          .slot = json["slot"].word<ItemSlot>(),
          .sockets = sockets.whole().value_or(0),
          .rarity = reader.Text(json["rarity"]),
          .stats = ReadSortedAmounts<StatAmount>(json["stats"], reader),
          .requirements = ReadSortedAmounts<ProfessionAmount>(json["requirements"], reader),
          .at = json.at(),
          .slot_broken = json["slot"].broken(),
          .sockets_broken = sockets.broken()};
}

ItemSet ReadItemSet(Json json, Reader& reader) {
  ItemSet set = {.id = reader.Text(json["id"]), .at = json.at()};
  const Json pieces = json["pieces"];
  set.pieces = reader.Each(pieces, [&](Json id) { return reader.Reference<RpgItem>(id); });
  set.bonuses = reader.Each(json["bonuses"], [&](Json bonus) {
    const int32_t count = bonus["count"].whole().value_or(0);
    if (pieces.is_list() && static_cast<size_t>(count) > pieces.size()) {
      reader.diagnostics
          .Report(Code::kPageInvalid, bonus["count"].at(), "this bonus needs ",
                  Count(count, "piece"), ", but the set has ", pieces.size())
          .Help("lower \"count\", or add items to \"pieces\"");
    }
    return SetBonus{count, ReadSortedAmounts<StatAmount>(bonus["stats"], reader)};
  });
  return set;
}

void ReadItemsSection(Json section, Reader& reader, RpgConfiguration& configuration) {
  Progression& tables = configuration.tables;
  size_t item_count = 0;
  for (const Json category : section["categories"]) item_count += category["items"].size();
  tables.items.rows().reserve(item_count);
  configuration.gaps.items = section["categories"].broken();
  for (const Json category : section["categories"]) {
    const Id<ItemCategory> id = tables.categories.Add(
        {reader.Text(category["id"]), reader.Text(category["name"]), category.at()});
    configuration.gaps.items |= IsUnread(category["items"]);
    for (const Json item : category["items"]) tables.items.Add(ReadCatalogItem(item, id, reader));
  }
  for (const Json set : section["sets"]) tables.sets.Add(ReadItemSet(set, reader));
  configuration.gaps.gems = section["gems"].broken();
  for (const Json gem : section["gems"]) {
    tables.gems.Add(
        {reader.Text(gem["id"]), ReadSortedAmounts<StatAmount>(gem["stats"], reader), gem.at()});
  }
}

Profession ReadProfession(Json json, Reader& reader) {
  Profession profession = {.id = reader.Text(json["id"]),
                           .name = reader.Text(json["name"]),
                           .costs = ReadCurve(json, reader),
                           .at = json.at()};
  const std::optional<int32_t> max_level = json["maxLevel"].whole();
  profession.max_level_broken = !max_level;
  // Levels are still checked against `maxLevel` when the curve is wrong.
  profession.costs.resize(max_level.value_or(1) - 1, 1);
  profession.rewards = reader.Each(json["rewards"], [&](Json reward) {
    return LevelReward{reward["level"].whole().value_or(0),
                       ReadSortedAmounts<StatAmount>(reward["stats"], reader),
                       ReadTriggers(reward["triggers"], reader), reward.at()};
  });
  return profession;
}

bool UsesDefaultEconomy(Json section) {
  const Json economy = section["economy"];
  return section.is_object() &&
         (!economy.given() || economy.is_null() || (economy.is_string() && economy.text().empty()));
}

}  // namespace

RpgConfiguration ReadConfiguration(Json entry, Reader& reader) {
  RpgConfiguration configuration = {.at = entry.at()};
  Progression& tables = configuration.tables;
  ReadStatsSection(entry["stats"], reader, configuration);
  ReadItemsSection(entry["items"], reader, configuration);

  const Json professions = entry["professions"]["professions"];
  configuration.professions_artifact = ReadArtifact(entry["professions"], reader);
  configuration.gaps.professions = professions.broken();
  for (const Json json : professions) tables.professions.Add(ReadProfession(json, reader));

  const Json weights = entry["globalLevel"];
  tables.profession_weights = ReadSortedAmounts<ProfessionAmount>(weights["professions"], reader);
  tables.fact_weights = ReadSortedAmounts<FactAmount>(weights["facts"], reader);
  for (const std::string_view section : {"auction", "trade"}) {
    if (UsesDefaultEconomy(entry[section])) configuration.sections_on_vault.push_back(section);
  }
  return configuration;
}

}  // namespace fabled
