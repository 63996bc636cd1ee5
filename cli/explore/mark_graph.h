#pragma once

#include "backend/graph/story_graph.h"
#include "passes/explore/exploration.h"

namespace fabled {

// Marks the events, endings and quests that are not known to be reachable, and the dead ends.
void MarkStoryGraph(StoryGraph& graph, const World& world, const Exploration& found);

}  // namespace fabled
