#pragma once

#include <string>
#include <string_view>

namespace fabled {

// Percent-encodes all but `/` and the unreserved characters of RFC 3986.
std::string EncodeUriPath(std::string_view path);
std::string DecodeUriPath(std::string_view encoded);

}  // namespace fabled
