#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "ir/rules/rule_bundle.h"
#include "runtime/rules/rule_result.h"
#include "runtime/rules/source_map.h"
#include "runtime/rules/worker.h"

namespace fabled {

// A message to a worker, and what came of it.
struct RuleExchange {
  std::string sent;
  std::string received;
  RuleFailurePtr overrun;  // In place of an answer.
  size_t row = 0;          // Of a batch, where it overran.
};

// Runs one bundle of rules, in as many `RuleSession`s as are open at once. Thread-safe. For a
// program read from a bundle, `RuleHost(program.rules)` is all it takes.
class RuleHost {
 public:
  // With `remembers`, a named session that says just what it said last time costs no JavaScript.
  explicit RuleHost(std::shared_ptr<const RuleBundle> bundle,
                    std::shared_ptr<RuleWorkerPool> workers = std::make_shared<RuleWorkerPool>(),
                    bool remembers = false)
      : bundle_(std::move(bundle)), workers_(std::move(workers)), remembers_(remembers) {}

  const std::shared_ptr<const RuleBundle>& bundle() const { return bundle_; }
  RuleWorkerPool& workers() { return *workers_; }
  bool remembers() const { return remembers_; }
  std::vector<RulePlace> Locate(std::string_view stack);

  std::vector<RuleExchange> TakeTranscript(const std::string& session);
  void KeepTranscript(const std::string& session, std::vector<RuleExchange> transcript);

  // A loop is waited for once. After that, a call that lingers in the same lines is stopped at once
  // with the same failure, and a function that keeps doing so is not called at all.
  RuleFailurePtr AddRunaway(RuleFailure failure, std::vector<RulePlace> lines);
  RuleFailurePtr FindRunaway(const std::vector<RulePlace>& stack);
  void CountOverrun(std::string_view file, std::string_view function, RuleFailurePtr failure);
  RuleFailurePtr FindHopeless(std::string_view file, std::string_view function);
  // For a new check, whose inputs may be better ones.
  void ForgetRunaways();

 private:
  struct Runaway {
    RuleFailurePtr failure;
    std::vector<RulePlace> lines;
  };
  struct Overruns {
    RuleFailurePtr failure;
    int count = 0;
  };

  RuleFailurePtr MatchRunaway(const std::vector<RulePlace>& places) const;

  std::shared_ptr<const RuleBundle> bundle_;
  std::shared_ptr<RuleWorkerPool> workers_;
  bool remembers_;
  std::once_flag map_is_read_;
  std::optional<RuleSourceMap> map_;

  std::mutex mutex_;
  std::map<std::string, std::vector<RuleExchange>> transcripts_;
  std::vector<Runaway> runaways_;
  std::map<std::pair<std::string, std::string>, Overruns> overruns_;
};

}  // namespace fabled
