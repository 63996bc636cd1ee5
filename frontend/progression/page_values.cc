#include "frontend/progression/page_values.h"

namespace fabled {

Json SwitchedOn(Json number, Reader& reader) {
  static const JsonNode kReported = {.broken = true};
  if (number.is_null()) return {};
  if (!number.is_object() || IsVariable(number)) return number;
  const Json enabled = number["enabled"];
  if (!enabled.ok()) return {&kReported, reader.file};
  if (!enabled.is_true()) return {};
  const Json value = number["value"];
  if (value.given() && !value.is_null()) return value;
  reader.diagnostics
      .Report(value.given() ? Code::kPageInvalid : Code::kKeyRequired, At(number.at())["value"],
              "Required key \"value\" has no number, though ", Quote(number.key()), " is enabled")
      .Help("give it a number, or set \"enabled\" to false");
  return {&kReported, reader.file};
}

std::vector<Ref<PageEntry>> ReadTriggers(Json list, Reader& reader) {
  std::vector<Ref<PageEntry>> triggers;
  triggers.reserve(list.size());
  for (const Json id : list) {
    if (!id.text().empty()) triggers.push_back(reader.Reference<PageEntry>(id));
  }
  return triggers;
}

}  // namespace fabled
