#pragma once

// What the writer and the reader share of the FlatBuffers encoding.

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace fabled::bundle {

static_assert(std::endian::native == std::endian::little, "a bundle is little-endian");

constexpr std::string_view kFileIdentifier = "FBLD";
// An offset, a length, or a table's distance to its vtable.
constexpr size_t kWord = 4;
constexpr size_t kWidestScalar = 8;
// A vtable holds its own size and its table's, then each field's place in the table, or 0.
constexpr size_t kVtableEntry = 2;
constexpr size_t kVtableHead = 2 * kVtableEntry;

// The slots of the table `Value`.
enum ValueSlot : uint8_t { kTypeSlot, kTextSlot, kNumberSlot, kBooleanSlot, kValueSlotCount };

constexpr size_t RoundUp(size_t size, size_t power_of_two) {
  return (size + power_of_two - 1) & ~(power_of_two - 1);
}

template <typename T>
T LoadAt(const void* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <typename T>
void StoreAt(void* at, T value) {
  std::memcpy(at, &value, sizeof value);
}

// A scalar of any width, without a call to memcpy.
inline uint64_t LoadBits(const void* at, size_t width) {
  switch (width) {
    case sizeof(uint8_t):
      return LoadAt<uint8_t>(at);
    case sizeof(uint16_t):
      return LoadAt<uint16_t>(at);
    case sizeof(uint32_t):
      return LoadAt<uint32_t>(at);
    default:
      return LoadAt<uint64_t>(at);
  }
}

inline void StoreBits(void* at, size_t width, uint64_t bits) {
  switch (width) {
    case sizeof(uint8_t):
      return StoreAt(at, static_cast<uint8_t>(bits));
    case sizeof(uint16_t):
      return StoreAt(at, static_cast<uint16_t>(bits));
    case sizeof(uint32_t):
      return StoreAt(at, static_cast<uint32_t>(bits));
    default:
      return StoreAt(at, bits);
  }
}

}  // namespace fabled::bundle
