#pragma once

// A played turn, in the terms of a playthrough's `expect`.

#include <span>

#include "runtime/story/story_engine.h"

namespace fabled {

// The value of one key of `expect`. `state` is as the turn ended.
TurnFact ObserveTurn(TurnFactKey key, const World& world, const StoryState& state,
                     const TurnReport& report);

// Plays `playthrough`, and makes each turn expect what it did: its events, its answers, and what it
// changed of the flags, the place, the party and the ending.
void ExpectWhatHappens(const StoryEngine& engine, Playthrough& playthrough);

}  // namespace fabled
