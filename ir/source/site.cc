#include "ir/source/site.h"

namespace fabled {

void AppendPointerToken(std::string& pointer, std::string_view token) {
  pointer += '/';
  for (const char c : token) {
    if (c == '~' || c == '/') {
      pointer += c == '~' ? "~0" : "~1";
    } else {
      pointer += c;
    }
  }
}

Site Site::operator[](std::string_view key) const {
  Site site = *this;
  AppendPointerToken(site.path, key);
  return site;
}

Site Site::operator[](size_t index) const { return (*this)[std::to_string(index)]; }

Site Site::Key() const {
  Site site = *this;
  site.part = Part::kKey;
  return site;
}

Site Site::Inside(size_t from, size_t to) const {
  Site site = *this;
  site.part = Part::kInside;
  site.begin = static_cast<uint32_t>(from);
  site.end = static_cast<uint32_t>(to);
  return site;
}

}  // namespace fabled
