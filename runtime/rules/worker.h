#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/base/descriptor.h"
#include "ir/base/process.h"
#include "ir/rules/rule_bundle.h"

namespace fabled {

constexpr std::string_view kRuleWorkerName = "fabledc-rules";

// One fabledc-rules process, which ends with this object.
class RuleWorker {
 public:
  enum class Silence : uint8_t { kEnded, kTooLong, kTooLarge };

  static absl::StatusOr<std::unique_ptr<RuleWorker>> Start();

  // If the worker has ended, `Receive` tells.
  void Send(std::string_view message) const;
  // The values of the next message; none if there will be none.
  std::optional<std::string> Receive();
  Silence silence() const { return silence_; }
  // Whether an idle worker is still there.
  bool IsAlive() const;
  ProcessEnd Stop();

  std::shared_ptr<const RuleBundle> loaded;

 private:
  bool Fill(size_t size);

  UniqueDescriptor socket_;
  ChildProcess process_;
  std::string received_;
  Silence silence_ = Silence::kEnded;
};

// Idle workers. Thread-safe.
class RuleWorkerPool {
 public:
  // Starts workers, without waiting for them, until `count` are idle.
  absl::Status Warm(size_t count);
  absl::StatusOr<std::unique_ptr<RuleWorker>> Take();
  void Return(std::unique_ptr<RuleWorker> worker);

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<RuleWorker>> idle_;
};

}  // namespace fabled
