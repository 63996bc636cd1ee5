#pragma once

#include <optional>
#include <string_view>

#include "ir/format/shape.h"

namespace fabled {

// FRAME_CODE_FORBIDDEN for an event handler, `html` or `script`.
std::optional<Objection> ObjectToCodeKey(std::string_view key);
// That, or FRAME_BUTTON_VALUE for a key that would hand a button's action a value.
std::optional<Objection> ObjectToButtonKey(std::string_view key);

}  // namespace fabled
