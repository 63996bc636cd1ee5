#pragma once

// The parts of `PageFormat` that its reader, and the scenario format, need by themselves.

#include "ir/format/shape.h"
#include "ir/progression/page_entry.h"

namespace fabled {

constexpr int kHighestMaxLevel = 1000;

const Shape& EntryShapeOf(Blueprint kind);
// What holds wherever these keys appear in an entry: `triggers`, `criteria` and `modifiers`.
const Shape& EntryLinksShape();
const Shape& VariableShape();

namespace page_shape {

// Unknown keys only warn, since RPG Core publishes no schema.
Shape Open(std::string_view noun, std::vector<Member> members);
// An entry's id; "" or null for none.
Shape EntryReference();
Shape StatName();
Shape ItemName();
Shape ProfessionName();
Shape Bonus();
// `number`, null, or `{enabled, value}`.
Shape Switchable(const Shape& number);
std::vector<Member> ConfigurationSections();

}  // namespace page_shape
}  // namespace fabled
