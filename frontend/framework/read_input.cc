#include "frontend/dice/parse_dice.h"
#include "frontend/framework/read_parts.h"

namespace fabled {
namespace {

// A broken input stops its framework's fields from being learned, which silences every binding. So
// most flaws only put an input in doubt, and `SettleInputs` looks for a value to sample it by.
void MarkFlaws(Json json, Input& input) {
  for (const Json member : json) {
    const std::string_view key = member.key();
    if (member.clean() || key == "label") continue;
    if (key == "options" || key == "roll" || (key == "type" && !input.options.empty())) {
      input.broken = true;
    } else if (key == "type" || key == "min" || key == "max" || key == "integer") {
      input.open_ended = true;
    } else {
      // The default, or an unknown key that may have been meant as one.
      input.default_broken = input.default_value.is_none();
    }
  }
}

}  // namespace

Input ReadInput(Json json, Reader& reader) {
  Input input = {
      .name = reader.Key(json),
      .label = reader.Text(json["label"]),
      .type = json["type"].word<ValueType>().value_or(ValueType::kNone),
      .options = reader.Each(json["options"], [&](Json option) { return reader.Scalar(option); }),
      .default_value = reader.Scalar(json["defaultValue"]),
      .min = json["min"].number(),
      .max = json["max"].number(),
      .integer = json["integer"].is_true(),
      .at = json.at(),
      .broken = !json.is_object()};
  MarkFlaws(json, input);
  if (const Json roll = json["roll"]; roll.is_string()) {
    if (const auto fault = ParseDice(reader.Text(roll), 0, input.roll)) {
      ReportDiceFault(*fault, roll.at(), reader.diagnostics);
    }
  }
  return input;
}

}  // namespace fabled
