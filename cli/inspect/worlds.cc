#include "cli/inspect/inspect.h"
#include "ir/story/world.h"

namespace fabled {
namespace {

// "3 flags, 1 event", without the kinds that have none.
std::string CountWorldParts(
    std::initializer_list<std::tuple<size_t, std::string_view, std::string_view>> parts) {
  std::string text;
  for (const auto& [count, noun, plural] : parts) {
    if (count > 0) AppendItem(text, ", ", Count(count, noun, plural));
  }
  return text.empty() ? "empty" : text;
}

std::string StoryAsText(const Story& story) {
  std::string text =
      Cat("  story: ",
          CountWorldParts({{story.flags.size(), "flag", ""},
                           {story.events.size(), "event", ""},
                           {story.cutscenes.size(), "cutscene", ""},
                           {story.fights.size(), "fight", ""},
                           {story.directions.size(), "direction", ""},
                           {story.knowledge.size(), "knowledge entry", "knowledge entries"},
                           {story.seasons.size(), "held season", ""},
                           {story.exposures.size(), "exposure", ""},
                           {story.held_ground.size(), "held ground", ""},
                           {story.endings.size(), "ending", ""}}),
          "\n");
  for (const StoryFlag& flag : story.flags) {
    if (flag.quest)
      Append(text, "  quest ", Visible(flag.id), ": ", Visible(flag.quest->title), "\n");
    if (flag.clock)
      Append(text, "  clock ", Visible(flag.id), ": ", Visible(flag.clock->title), "\n");
  }
  for (const StoryEnding& ending : story.endings) {
    Append(text, "  ending ", Visible(ending.id), ": ", Visible(ending.title), "\n");
  }
  if (story.capability_minor > 0) {
    Append(text, "  needs Capability API 1.", story.capability_minor, "\n");
  }
  return text;
}

}  // namespace

void WriteStories(const Compilation& compilation, JsonWriter& json) {
  json.BeginList();
  for (const World& world : compilation.program.worlds) {
    if (!world.story || world.has_errors) continue;
    json.BeginObject().Key("file").String(world.path).Key("capabilityApi");
    if (world.story->capability_minor > 0) {
      json.String(Cat("1.", world.story->capability_minor));
    } else {
      json.Null();
    }
    json.EndObject();
  }
  json.EndList();
}

std::string WorldsAsText(const Program& program) {
  std::string text;
  for (const World& world : program.worlds) {
    Append(text, "\nworld ", Visible(world.path), world.name.empty() ? "" : ": ",
           Visible(world.name), "\n  ", world.has_snapshot ? "" : "no snapshot; ",
           CountWorldParts({{world.places.size(), "place", ""},
                            {world.people.size(), "person", "people"},
                            {world.groups.size(), "group", ""},
                            {world.towns.size(), "town", ""},
                            {world.maps.size(), "hand-made map", ""},
                            {world.battlefields.size(), "battlefield", ""}}),
           "\n", world.story ? StoryAsText(*world.story) : "  no story\n");
  }
  return text;
}

}  // namespace fabled
