#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "ir/diagnostics/diagnostic.h"
#include "ir/frame/frame.h"

namespace fabled {

// Makes the fixes that add entries to one list of a frame's contract.
class ContractAppender {
 public:
  // `list` has no file if the contract lacks `key`.
  ContractAppender(const Frame& frame, std::string_view key, Origin list)
      : contract_(frame.contract_at), key_(key), list_(list) {}

  Fix Add(std::string title, const std::string& entry) {
    if (list_.file) return {std::move(title), Safety::kSafe, {{Edit::Kind::kAppend, list_, entry}}};
    // Applied together, two fixes that each make the list would repeat its key.
    const Safety safety = std::exchange(offered_, true) ? Safety::kGuess : Safety::kSafe;
    return {std::move(title),
            safety,
            {{Edit::Kind::kAppend, contract_, Cat(JsonString(key_), ": [", entry, "]")}}};
  }

 private:
  Origin contract_;
  std::string_view key_;
  Origin list_;
  bool offered_ = false;
};

}  // namespace fabled
