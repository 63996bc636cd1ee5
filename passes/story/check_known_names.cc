// Holds the names that a world file cannot vouch for to the lists in `fabled.json`.

#include "ir/story/story_walk.h"
#include "passes/story/loose_names.h"
#include "passes/story/world_passes.h"

namespace fabled {
namespace {

// One list of `known`, which must be given.
class KnownList {
 public:
  KnownList(WorldCheck& check, OutsideName kind, const std::string& noun)
      : diagnostics_(check.diagnostics),
        // These are looked up by name in play; the others are ids.
        any_case_(kind == OutsideName::kCreature || kind == OutsideName::kItem ||
                  kind == OutsideName::kRest),
        exact_(noun, Cat("the known ", WordOf(kind), " of fabled.json")),
        loose_(noun, Cat("the known ", WordOf(kind), " of fabled.json")) {
    const std::vector<std::string_view>& names = *check.project.Known(kind);
    for (size_t i = 0; i < names.size(); ++i) {
      const std::string_view name = Trim(names[i]);
      if (any_case_) {
        loose_.Add(name, Id<KnownList>(i));
      } else {
        exact_.Add(name, Id<KnownList>(i));
      }
    }
  }

  void Check(std::string_view written, const Site& site) const {
    const std::string_view name = Trim(written);
    if (name.empty()) return;
    if (any_case_) {
      if (!loose_.Find(name)) loose_.ReportUnknown(written, site, diagnostics_);
    } else if (!exact_.Find(name)) {
      exact_.ReportUnknown(written, site, diagnostics_);
    }
  }

  void CheckEach(const std::vector<std::string_view>& written, const Site& list) const {
    for (size_t i = 0; i < written.size(); ++i) Check(written[i], list[i]);
  }

 private:
  Diagnostics& diagnostics_;
  bool any_case_;
  Scope<KnownList> exact_;
  LooseScope<KnownList> loose_;
};

void CheckKnownCreatures(const World& world, const KnownList& known) {
  const auto check_calls = [&](const CreatureChanges& changes) {
    for (size_t i = 0; i < changes.calls.size(); ++i) {
      known.Check(changes.calls[i].creature, At(changes.at)["calls"][i]["creature"]);
    }
  };
  ForEachCreature(*world.story, [&](const FightCreature& creature) {
    known.Check(creature.creature, At(creature.at)["creature"]);
    if (creature.adjust) check_calls(*creature.adjust);
    for (const CreatureChanges& level : creature.levels) check_calls(level);
  });
}

void CheckKnownItems(const World& world, const KnownList& known) {
  for (const StoryGift& gift : world.story->gifts) {
    if (gift.item_is_list) {
      known.CheckEach(gift.items, At(gift.at)["item"]);
    } else if (!gift.items.empty()) {
      // A plain name with a summary is an item that the story makes up.
      const bool made_up = !gift.summary.empty() && gift.items[0].find('/') == std::string::npos;
      if (!made_up) known.Check(gift.items[0], At(gift.at)["item"]);
    }
  }
}

void CheckKnownMusic(const World& world, const KnownList& known) {
  ForEachAction(*world.story, [&](const StoryAction& action) {
    if (action.kind == StoryActionKind::kMusic) known.Check(action.name, At(action.at)["music"]);
  });
}

void CheckKnownRests(const World& world, const KnownList& known) {
  for (const StoryEvent& event : world.story->events) {
    const StoryTrigger& when = event.when;
    if (when.on == StoryTriggerKind::kRest) known.Check(when.name, At(when.at)["rest"]);
  }
}

void CheckKnownConditions(const World& world, const KnownList& known) {
  for (const StorySheetChange& change : world.story->sheet_changes) {
    known.Check(change.condition, At(change.at)["condition"]);
  }
  for (const StoryExposure& exposure : world.story->exposures) {
    known.CheckEach(exposure.applies, At(exposure.at)["applies"]);
    if (!exposure.save) continue;
    known.CheckEach(exposure.save->against_conditions,
                    At(exposure.at)["save"]["against"]["conditions"]);
  }
  for (const StoryHeldGround& ground : world.story->held_ground) {
    known.Check(ground.condition, At(ground.at)["condition"]);
  }
}

void CheckKnownTracks(const World& world, const KnownList& known) {
  const auto check = [&](const StoryTrackMove& move) {
    known.Check(move.track, At(move.at)["track"]);
  };
  for (const StorySheetChange& change : world.story->sheet_changes) {
    if (change.move) check(*change.move);
  }
  for (const StoryExposure& exposure : world.story->exposures) {
    for (const StoryTrackMove& move : exposure.tracks) check(move);
  }
  for (const StoryHeldGround& ground : world.story->held_ground) {
    for (const StoryTrackMove& mark : ground.marks) check(mark);
    if (!ground.release || !ground.release->owing) continue;
    known.Check(ground.release->owing->track, At(ground.at)["release"]["owing"]["track"]);
  }
}

void CheckKnownCompanions(const World& world, const KnownList& known) {
  // One who is not in the snapshot has been reported.
  const auto check = [&](const auto& row) {
    if (row.person || !world.has_snapshot) known.Check(row.name, At(row.at)[WordOf(row.kind)]);
  };
  ForEachAction(*world.story, [&](const StoryAction& action) {
    if (action.kind == StoryActionKind::kRecruit || action.kind == StoryActionKind::kDismiss) {
      check(action);
    }
  });
  ForEachCondition(*world.story, [&](const StoryCondition& condition) {
    if (condition.kind == StoryConditionKind::kParty) check(condition);
  });
}

}  // namespace

void CheckKnownNames(WorldCheck& check) {
  const auto run = [&](OutsideName kind, const char* noun, auto pass) {
    if (check.project.Known(kind) != nullptr) pass(check.world, KnownList(check, kind, noun));
  };
  run(OutsideName::kCreature, "creature", CheckKnownCreatures);
  run(OutsideName::kItem, "item", CheckKnownItems);
  run(OutsideName::kMusic, "music track", CheckKnownMusic);
  run(OutsideName::kRest, "rest", CheckKnownRests);
  run(OutsideName::kCondition, "condition", CheckKnownConditions);
  run(OutsideName::kTrack, "track", CheckKnownTracks);
  run(OutsideName::kCompanion, "companion", CheckKnownCompanions);
}

}  // namespace fabled
