#pragma once

#include <span>
#include <string_view>

namespace fabled {

// Gives any bytes to one parser, and to what stands on it. It aborts if a promise is broken.
struct FuzzTarget {
  std::string_view name;
  void (*run)(std::string_view input);
};

std::span<const FuzzTarget> FuzzTargets();

}  // namespace fabled
