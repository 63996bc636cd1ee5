#pragma once

#include <random>
#include <vector>

#include "ir/story/playthrough.h"
#include "ir/story/world.h"

namespace fabled {

// A turn that does what the event's trigger waits for, if one turn can.
inline RecordedTurn TurnToward(const World& world, Id<StoryEvent> id) {
  const StoryEvent& event = world.story->events[id];
  const StoryTrigger& when = event.when;
  RecordedTurn turn;
  turn.hours = 1;
  if (when.on == StoryTriggerKind::kDay) turn.days = 1;
  if (when.place.id) turn.go = {when.place};
  if (when.on == StoryTriggerKind::kStep) turn.tiles = {{when.place, {{when.x, when.y}}}};
  if (when.on == StoryTriggerKind::kFight) turn.fight = when.outcome;
  if (when.on == StoryTriggerKind::kBroke) turn.broke = {when.name};
  if (when.on == StoryTriggerKind::kMeet) turn.reply.text = world.people[when.person].name;
  if (when.on == StoryTriggerKind::kRest) turn.reply.rest = when.name.empty() ? "long" : when.name;
  if (when.on == StoryTriggerKind::kDeed) {
    turn.reply.deeds = {{when.deed.value_or(DeedKind::kHelp), when.place}};
  }
  if (event.gm) turn.reply.tags = {{.marks_event = true, .event = {{}, {}, id}}};
  return turn;
}

// Turns toward events picked at random; the same for the same seed.
inline std::vector<RecordedTurn> RandomTurns(const World& world, size_t count, uint32_t seed) {
  std::mt19937 random(seed);
  const size_t events = world.story->events.size();
  std::vector<RecordedTurn> turns(count);
  for (RecordedTurn& turn : turns) {
    if (events > 0) turn = TurnToward(world, Id<StoryEvent>(random() % events));
  }
  return turns;
}

}  // namespace fabled
