#pragma once

// What fabledc and its rule worker say to each other, over a socket. A message is a list of
// strings, numbers and booleans, of which the first is a word that says what it is;
// script/driver.js in the worker's folder lists the words.
//
//   message: u32 bytes that follow, then values
//   value:   u8 ValueType, then u32 size and UTF-8 for a string, or else a double

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "ir/base/value.h"

namespace fabled {

// The worker reports where it is each time it has used this much processor time.
constexpr int kRuleTickMilliseconds = 10;
// Of processor time, for one call and all that it causes.
constexpr int kRuleSeconds = 2;
constexpr size_t kRuleMemory = size_t{512} << 20;
// All that one call may hand to fabledc.
constexpr size_t kLargestRuleOutput = size_t{64} << 20;

// The exit statuses of a worker that has stopped itself.
constexpr int kWorkerOutOfTime = 70;
constexpr int kWorkerOutOfMemory = 71;
constexpr int kWorkerCannotStart = 72;

class WireMessage {
 public:
  static constexpr size_t kHeaderSize = sizeof(uint32_t);

  WireMessage() = default;
  explicit WireMessage(std::string_view word) { Text(word); }

  WireMessage& Add(const Value& value) {
    bytes_.push_back(static_cast<char>(value.type()));
    if (value.is_string()) {
      AddRaw(static_cast<uint32_t>(value.text().size()));
      bytes_.append(value.text());
    } else {
      AddRaw(value.number());
    }
    return *this;
  }
  WireMessage& Text(std::string_view text) { return Add(Value::String(text)); }
  WireMessage& Number(size_t number) { return Add(Value::Number(static_cast<double>(number))); }

  // With its header.
  std::string_view Finish() {
    const auto size = static_cast<uint32_t>(bytes_.size() - kHeaderSize);
    std::memcpy(bytes_.data(), &size, sizeof size);
    return bytes_;
  }

 private:
  template <typename Plain>
  void AddRaw(Plain plain) {
    bytes_.append(reinterpret_cast<const char*>(&plain), sizeof plain);
  }

  std::string bytes_ = std::string(kHeaderSize, '\0');
};

// Reads the values after a header. Past the end, or in a damaged message, each is none.
class WireReader {
 public:
  explicit WireReader(std::string_view values) : rest_(values) {}

  bool done() const { return rest_.empty(); }

  Value Next() {
    const auto type = static_cast<ValueType>(TakeRaw<uint8_t>());
    if (type == ValueType::kString) {
      const auto size = TakeRaw<uint32_t>();
      const std::string_view text = rest_.substr(0, size);
      rest_.remove_prefix(text.size());
      return Value::String(text);
    }
    const auto number = TakeRaw<double>();
    if (type == ValueType::kNumber) return Value::Number(number);
    return type == ValueType::kBoolean ? Value::Boolean(number != 0) : Value();
  }
  std::string_view Text() { return Next().text(); }
  size_t Count() {
    const double number = Next().number();
    return number >= 0 && number <= UINT32_MAX ? static_cast<size_t>(number) : 0;
  }

 private:
  template <typename Plain>
  Plain TakeRaw() {
    Plain plain{};
    if (rest_.size() < sizeof plain) {
      rest_ = {};
      return plain;
    }
    std::memcpy(&plain, rest_.data(), sizeof plain);
    rest_.remove_prefix(sizeof plain);
    return plain;
  }

  std::string_view rest_;
};

}  // namespace fabled
