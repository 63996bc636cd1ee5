#pragma once

// What the engine bars from a story's texts. It pastes them into the Game Master's prompt, where
// brackets make a command, double braces a macro, and a new line a new instruction.

#include "ir/format/shape.h"

namespace fabled {

// One line of prose.
std::optional<Objection> TestStoryText(std::string_view text);
// As above, and it goes between the quotes of a command.
std::optional<Objection> TestStoryTag(std::string_view text);
// An intro may have paragraphs, and brackets unless it is guided.
std::optional<Objection> TestDefinedIntro(std::string_view text);
std::optional<Objection> TestGuidedIntro(std::string_view text);

}  // namespace fabled
