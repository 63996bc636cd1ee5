#include <algorithm>

#include "backend/export/story_writer.h"

namespace fabled {
namespace {

void WriteStoryIntro(const StoryIntro& intro, StoryWriter& out) {
  out.Word("mode", intro.mode);
  if (intro.locked) out.json.Key("locked").Boolean(*intro.locked);
  out.Text("text", intro.text);
}

void WriteStoryFlag(const StoryFlag& flag, StoryWriter& out) {
  out.Text("id", flag.id);
  out.Word("kind", flag.kind);
  out.json.Key("initial").Scalar(flag.initial);
  out.True("gm", flag.gm);
  out.Text("note", flag.note);
  out.Maybe("min", flag.min);
  out.Maybe("max", flag.max);
  if (flag.quest) {
    out.Object("quest", [&] {
      out.Text("title", flag.quest->title);
      out.Text("text", flag.quest->text);
      out.Maybe("goal", flag.quest->goal);
      out.True("hidden", flag.quest->hidden);
    });
  }
  if (flag.clock) {
    out.Object("clock", [&] {
      out.Text("title", flag.clock->title);
      out.json.Key("segments").Number(flag.clock->segments);
      out.Text("full", flag.clock->full);
      out.True("hidden", flag.clock->hidden);
    });
  }
}

void WriteStoryDirection(const StoryDirection& direction, StoryWriter& out) {
  out.Text("id", direction.id);
  out.Text("text", direction.text);
  WriteStoryIf(direction, out);
}

void WriteStoryKnowledge(const StoryKnowledge& entry, StoryWriter& out) {
  out.Text("id", entry.id);
  out.Text("text", entry.text);
  out.Text("person", entry.person.name);
  out.Texts("keys", entry.keys);
  WriteStoryIf(entry, out);
}

void WriteCutscenePage(const CutscenePage& page, StoryWriter& out) {
  out.Text("text", page.text);
  out.Text("speaker", page.speaker);
  if (page.expression) out.Word("expression", *page.expression);
  WriteStoryIf(page, out);
}

void WriteStoryCutscene(const StoryCutscene& cutscene, StoryWriter& out) {
  out.Text("id", cutscene.id);
  out.Word("kind", cutscene.kind);
  out.Texts("beats", cutscene.beats);
  out.Objects("pages", cutscene.pages, WriteCutscenePage);
  out.Text("background", cutscene.background);
}

void WriteStoryEnding(const StoryEnding& ending, StoryWriter& out) {
  out.Text("id", ending.id);
  out.Text("title", ending.title);
  out.Text("epilogue", ending.epilogue);
  out.Text("cutscene", ending.cutscene.name);
}

void WriteStorySeason(const StorySeason& season, StoryWriter& out) {
  out.Word("season", season.season);
  out.Text("place", season.place.name);
}

void WriteExposureSave(const ExposureSave& save, StoryWriter& out) {
  out.Text("save", save.save);
  out.json.Key("difficulty").Number(save.difficulty);
  if (!save.has_against) return;
  out.Object("against", [&] {
    out.Texts("conditions", save.against_conditions);
    out.Texts("damage", save.against_damage);
  });
}

void WriteStoryExposure(const StoryExposure& exposure, StoryWriter& out) {
  out.Text("id", exposure.id);
  out.Text("place", exposure.place.name);
  out.json.Key("hours").Number(exposure.hours);
  out.Text("label", exposure.label);
  out.Text("tell", exposure.tell);
  WriteStoryIf(exposure, out);
  out.Objects("tracks", exposure.tracks, WriteStoryTrackMove);
  out.Texts("applies", exposure.applies);
  out.True("sparedByShade", exposure.spared_by_shade);
  if (exposure.save) out.Object("save", [&] { WriteExposureSave(*exposure.save, out); });
}

void WriteGroundRelease(const GroundRelease& release, StoryWriter& out) {
  if (release.felled) out.Word("felled", *release.felled);
  if (!release.owing) return;
  const GroundOwing& owing = *release.owing;
  out.Object("owing", [&] {
    out.Text("track", owing.track);
    out.Maybe("bonus", owing.bonus);
    if (owing.bonus_flag.given())
      out.Object("bonus", [&] { out.Text("flag", owing.bonus_flag.name); });
  });
}

void WriteStoryHeldGround(const StoryHeldGround& ground, StoryWriter& out) {
  out.Text("id", ground.id);
  out.Text("place", ground.place.name);
  out.Text("label", ground.label);
  out.Text("tell", ground.tell);
  WriteStoryIf(ground, out);
  out.Text("condition", ground.condition);
  out.Objects("marks", ground.marks, WriteStoryTrackMove);
  if (ground.release) out.Object("release", [&] { WriteGroundRelease(*ground.release, out); });
}

}  // namespace

void WriteStoryScript(const Story& story, StoryWriter& out) {
  const auto write_list = [&](StoryList list, const auto& rows, auto write) {
    out.Objects(WordOf(list), rows, write, std::ranges::count(story.empty_lists, list) > 0);
  };
  out.json.Key("storyVersion").Number(1);
  if (story.intro) out.Object("intro", [&] { WriteStoryIntro(*story.intro, out); });
  write_list(StoryList::kFlags, story.flags, WriteStoryFlag);
  write_list(StoryList::kDirections, story.directions, WriteStoryDirection);
  write_list(StoryList::kKnowledge, story.knowledge, WriteStoryKnowledge);
  write_list(StoryList::kEvents, story.events,
             [&](const StoryEvent& event, StoryWriter&) { WriteStoryEvent(event, story, out); });
  write_list(StoryList::kCutscenes, story.cutscenes, WriteStoryCutscene);
  write_list(StoryList::kFights, story.fights, WriteStoryFight);
  write_list(StoryList::kEndings, story.endings, WriteStoryEnding);
  write_list(StoryList::kSeasons, story.seasons, WriteStorySeason);
  write_list(StoryList::kExposures, story.exposures, WriteStoryExposure);
  write_list(StoryList::kHeldGround, story.held_ground, WriteStoryHeldGround);
}

}  // namespace fabled
