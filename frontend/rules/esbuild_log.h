#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fabled {

struct EsbuildRemark {
  std::string text;
  std::string path;     // Empty if it is about no place.
  uint32_t line = 0;    // From 1.
  uint32_t column = 0;  // Bytes, from 0.
  uint32_t width = 0;   // Characters underlined.
};

struct EsbuildError {
  EsbuildRemark remark;
  std::vector<EsbuildRemark> notes;
};

// Reads what esbuild prints on standard error, without colour. Its command line has no other form.
std::vector<EsbuildError> ParseEsbuildLog(std::string_view log);

}  // namespace fabled
