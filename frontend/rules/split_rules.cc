#include "frontend/rules/split_rules.h"

#include <algorithm>

#include "frontend/rules/report_esbuild.h"

namespace fabled {
namespace {

constexpr size_t kSmallestPart = 12;
constexpr size_t kMostGrowth = 3;

std::vector<std::vector<size_t>> PartsOfSize(std::span<const StagedFile> staged, size_t size) {
  std::vector<std::vector<size_t>> parts;
  for (size_t i = 0; i < staged.size(); ++i) {
    if (!staged[i].is_rule) continue;
    if (parts.empty() || parts.back().size() == size) parts.emplace_back();
    parts.back().push_back(i);
  }
  return parts;
}

// Of the files and all that they import. Line ends do not count, so that they cannot change a
// bundle.
size_t WeightOf(std::vector<size_t> pending, std::span<const StagedFile> staged) {
  std::vector<bool> seen(staged.size());
  size_t weight = 0;
  while (!pending.empty()) {
    const size_t next = pending.back();
    pending.pop_back();
    if (seen[next]) continue;
    seen[next] = true;
    weight +=
        std::ranges::count_if(staged[next].text, [](char c) { return c != '\r' && c != '\n'; });
    for (const std::string& path : staged[next].imports) {
      if (const StagedFile* file = FindStaged(staged, path))
        pending.push_back(file - staged.data());
    }
  }
  return weight;
}

}  // namespace

std::vector<std::vector<size_t>> SplitRules(std::span<const StagedFile> staged) {
  const size_t whole = WeightOf(PartsOfSize(staged, staged.size()).at(0), staged);
  for (size_t size = kSmallestPart;; size *= 2) {
    std::vector<std::vector<size_t>> parts = PartsOfSize(staged, size);
    size_t weight = 0;
    for (size_t i = 0; i < parts.size() && weight <= kMostGrowth * whole; ++i) {
      weight += WeightOf(parts[i], staged);
    }
    if (weight <= kMostGrowth * whole) return parts;
  }
}

}  // namespace fabled
