#include "backend/export/story_writer.h"

namespace fabled {
namespace {

void WriteCreatureChanges(const CreatureChanges& changes, StoryWriter& out) {
  if (changes.from > 0) out.json.Key("from").Number(changes.from);
  out.Maybe("legendaryResistance", changes.legendary_resistance);
  out.Maybe("maxHp", changes.max_hp);
  out.Objects("calls", changes.calls, [&](const CreatureCall& call, StoryWriter&) {
    out.Text("action", call.action);
    out.Text("creature", call.creature);
  });
}

void WriteFightCreature(const FightCreature& creature, StoryWriter& out) {
  out.Text("creature", creature.creature);
  out.Maybe("count", creature.count);
  out.Text("name", creature.name);
  if (!creature.adjust) return;
  out.Object("adjust", [&] {
    WriteCreatureChanges(*creature.adjust, out);
    out.Objects("levels", creature.levels, WriteCreatureChanges, creature.has_levels);
  });
}

void WriteFightVariant(const FightVariant& variant, StoryWriter& out) {
  if (variant.party_is_range) {
    out.Object("party", [&] {
      out.json.Key("min").Number(variant.min);
      out.Maybe("max", variant.max);
    });
  } else {
    out.json.Key("party").Number(variant.min);
  }
  out.Objects("creatures", variant.creatures, WriteFightCreature);
  out.Text("battlefield", variant.battlefield.name);
  out.Text("note", variant.note);
}

}  // namespace

void WriteStoryFight(const StoryFight& fight, StoryWriter& out) {
  out.Text("id", fight.id);
  out.Text("name", fight.name);
  out.Objects("creatures", fight.creatures, WriteFightCreature);
  out.Text("battlefield", fight.battlefield.name);
  out.Text("note", fight.note);
  out.Objects("variants", fight.variants, WriteFightVariant);
}

}  // namespace fabled
