#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/rules/rule_host.h"
#include "runtime/rules/wire.h"

namespace fabled {

// A function that a rule file exports. Without a function: the file's own top level.
struct RuleName {
  std::string_view file;
  std::string_view function;
};

// One session's line to a worker: holds it to the limits, and answers from the host's transcript
// for as long as the session repeats itself.
class RuleChannel {
 public:
  RuleChannel(RuleHost& host, std::string name);
  RuleChannel(const RuleChannel&) = delete;
  ~RuleChannel();

  // Starts the clock for a call and all that it causes.
  void BeginCall(RuleName rule);
  // After an overrun the worker is gone, and the rest of this call gets the same answer.
  RuleExchange Exchange(WireMessage& message);
  // Whether the worker's modules must be loaded anew: true once for each worker.
  bool TakeFreshness() { return std::exchange(fresh_, false); }
  void Refresh() { fresh_ = true; }

 private:
  struct Meter {
    RuleName rule;
    size_t row = 0;
    double call_began = -1;  // Processor seconds.
    double row_began = -1;
    size_t bytes = 0;
    std::vector<std::vector<RulePlace>> samples;  // The stack at each tick.
    RuleFailurePtr overrun;
  };

  RuleExchange Converse(std::string_view message);
  void LeaveTranscript();
  RuleFailurePtr Connect();
  RuleFailurePtr Await(std::string& answer);
  RuleFailurePtr OnTick(WireReader& tick);
  RuleFailurePtr OnSilence();
  RuleFailurePtr Overrun(std::string message, std::string help);
  RuleFailure Blame(Code code, std::string message, std::string help) const;

  RuleHost& host_;
  std::string name_;  // Empty if nothing is remembered.
  std::vector<RuleExchange> transcript_;
  size_t position_ = 0;
  bool replaying_ = false;
  std::unique_ptr<RuleWorker> worker_;
  bool in_step_ = true;  // The worker is not in the middle of a call.
  bool fresh_ = true;
  Meter meter_;
};

}  // namespace fabled
