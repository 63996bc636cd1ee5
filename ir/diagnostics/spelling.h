#pragma once

// "Did you mean".

#include <llvm/ADT/STLFunctionalExtras.h>

#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fabled {

// Insertions, removals and replacements, with letter case ignored; above `most`, any larger number.
size_t EditDistance(std::string_view a, std::string_view b, size_t most);

// The first candidate within `most` edits of `written`, or "".
std::string_view FirstWithin(std::string_view written, std::span<const std::string_view> candidates,
                             size_t most);

// The candidate that `written` is most likely a slip for, or "". Looks at every candidate: where
// there may be thousands, use a `Speller`.
std::string_view Nearest(std::string_view written, std::span<const std::string_view> candidates);

// `; did you mean "lamp"?`, to end a message that is no diagnostic; "" if nothing is near.
std::string DidYouMean(std::string_view written, std::span<const std::string_view> candidates);

// `Nearest` in logarithmic time, so that many mistakes among many names stay fast. Thread-safe.
class Speller {
 public:
  // `candidates` is called once, the first time.
  std::string_view Nearest(std::string_view written,
                           llvm::function_ref<std::vector<std::string_view>()> candidates) const;

 private:
  mutable std::once_flag sorted_;
  mutable std::vector<std::string_view> by_start_;
  mutable std::vector<std::string_view> by_end_;
};

}  // namespace fabled
