#include "cli/explore/mark_graph.h"

#include <algorithm>

namespace fabled {
namespace {

Reach ReachOfNode(const StoryNode& node, const Story& story, const Exploration& found) {
  if (node.kind == StoryNodeKind::kEvent) return found.events.at(node.row).reach;
  if (node.kind == StoryNodeKind::kEnding) return found.endings.at(node.row).reach;
  const bool quest = node.kind == StoryNodeKind::kFlag && story.flags.rows().at(node.row).quest;
  return quest ? found.quests.at(node.row).reach : Reach::kReachable;
}

}  // namespace

void MarkStoryGraph(StoryGraph& graph, const World& world, const Exploration& found) {
  for (StoryNode& node : graph.nodes) {
    const auto is_here = [&](const StoryDeadEnd& dead_end) {
      return (node.kind == StoryNodeKind::kEvent && dead_end.event.index == node.row) ||
             (node.kind == StoryNodeKind::kFlag && dead_end.flag.index == node.row);
    };
    const Reach reach = ReachOfNode(node, world.story.value(), found);
    // Without a snapshot all else is unknown, which would mark the whole picture.
    if (reach == Reach::kUnknown && world.has_snapshot) node.mark = StoryNodeMark::kUnknown;
    if (std::ranges::any_of(found.dead_ends, is_here)) node.mark = StoryNodeMark::kDeadEnd;
    if (reach == Reach::kUnreachable) node.mark = StoryNodeMark::kUnreachable;
  }
}

}  // namespace fabled
