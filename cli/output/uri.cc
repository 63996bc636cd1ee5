#include "cli/output/uri.h"

#include <absl/strings/ascii.h>

#include <charconv>

#include "ir/base/text.h"

namespace fabled {

std::string EncodeUriPath(std::string_view path) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string out;
  for (const char c : path) {
    const auto byte = static_cast<uint8_t>(c);
    if (absl::ascii_isalnum(byte) || std::string_view("/-._~").find(c) != std::string_view::npos) {
      out += c;
    } else {
      Append(out, '%', kHex[byte >> 4], kHex[byte & 15]);
    }
  }
  return out;
}

std::string DecodeUriPath(std::string_view encoded) {
  std::string out;
  for (size_t at = 0; at < encoded.size(); ++at) {
    uint8_t byte = 0;
    const char* digits = encoded.data() + at + 1;
    const bool escaped = encoded[at] == '%' && at + 2 < encoded.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    out += escaped ? static_cast<char>(byte) : encoded[at];
    if (escaped) at += 2;
  }
  return out;
}

}  // namespace fabled
