#pragma once

#include <string>
#include <string_view>

#include "cli/play/narrator.h"
#include "cli/play/save_walk.h"

namespace fabled {

// Answers the lines typed at `fabledc play`.
class PlayPrompt {
 public:
  PlayPrompt(StoryWalk& walk, const Compilation& compilation, Paint paint)
      : walk_(walk), narrator_(walk, paint), saver_(compilation), paint_(paint) {}

  // The intro, if this is turn 1, and the present turn.
  std::string Open();
  // Throws a `PromptMistake`.
  std::string Follow(std::string_view line);
  bool done() const { return done_; }

 private:
  struct Request;
  static std::span<const Request> Requests();

  std::string Move(std::string_view line);
  std::string Undo();
  std::string Save(std::string_view name, bool overwrite);
  std::string Help() const;

  StoryWalk& walk_;
  WalkNarrator narrator_;
  WalkSaver saver_;
  Paint paint_;
  bool done_ = false;
};

}  // namespace fabled
