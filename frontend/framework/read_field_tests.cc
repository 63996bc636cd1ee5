#include "frontend/framework/read_parts.h"

namespace fabled {

std::vector<FieldTest> ReadFieldTests(Json tests, Reader& reader) {
  return reader.Each(tests, [&](Json member) {
    FieldTest test = {.field = {.name = reader.Key(member), .at = member.at()}};
    for (const Json operand : member) {
      const auto comparison = ParseWord<FieldComparison>(operand.key());
      if (!comparison || !operand.clean()) continue;
      test.comparison = *comparison;
      test.values = operand.is_list()
                        ? reader.Each(operand, [&](Json item) { return reader.Scalar(item); })
                        : std::vector{reader.Scalar(operand)};
    }
    return test;
  });
}

}  // namespace fabled
