#include "frontend/dice/parse_dice.h"
#include "frontend/framework/read_parts.h"

namespace fabled {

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
  for (const Json member : json) input.broken |= !member.clean() && member.key() != "label";
  if (const Json roll = json["roll"]; roll.is_string()) {
    if (const auto fault = ParseDice(reader.Text(roll), 0, input.roll)) {
      ReportDiceFault(*fault, roll.at(), reader.diagnostics);
    }
  }
  return input;
}

}  // namespace fabled
