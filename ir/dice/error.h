#pragma once

#include <exception>
#include <optional>
#include <utility>

#include "ir/dice/fault.h"

namespace fabled {

// Unwinds the dice's own code to its entry point, which hands the fault on as data.
struct DiceError : std::exception {
  explicit DiceError(DiceFault what) : fault(std::move(what)) {}
  DiceFault fault;
};

template <typename Work>
std::optional<DiceFault> CatchDiceFault(Work work) {
  try {
    work();
  } catch (DiceError& error) {
    return std::move(error.fault);
  }
  return std::nullopt;
}

}  // namespace fabled
