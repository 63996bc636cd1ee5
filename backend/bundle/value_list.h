#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/base/record.h"
#include "ir/base/value.h"

namespace fabled::bundle {

enum FixedCode : uint8_t { kNoneCode, kFalseCode, kTrueCode, kFirstNumberCode };

// A list of values as narrow codes, since presets are most of a catalogue. Codes 0, 1 and 2 are
// none, false and true; the next stand for each of `numbers`, and then for each of `texts`. Only
// the narrowest list of codes that can hold them is used.
struct ValueList {
  std::vector<double> numbers;
  std::vector<std::string_view> texts;
  std::vector<uint8_t> byte_codes;
  std::vector<uint16_t> short_codes;
  std::vector<uint32_t> int_codes;
  FABLED_RECORD(ValueList, numbers, texts, byte_codes, short_codes, int_codes)
};

ValueList Pack(const std::vector<Value>& values);
// Throws `BrokenProgram`.
std::vector<Value> Unpack(const ValueList& list);

}  // namespace fabled::bundle
