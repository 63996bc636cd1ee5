#include "runtime/rules/rule_host.h"

#include <utility>

namespace fabled {

std::vector<RulePlace> RuleHost::Locate(std::string_view stack) {
  std::call_once(map_is_read_, [&] { map_.emplace(*bundle_); });
  return map_->Locate(stack);
}

std::vector<RuleExchange> RuleHost::TakeTranscript(const std::string& session) {
  const std::lock_guard lock(mutex_);
  return std::exchange(transcripts_[session], {});
}

void RuleHost::KeepTranscript(const std::string& session, std::vector<RuleExchange> transcript) {
  const std::lock_guard lock(mutex_);
  transcripts_[session] = std::move(transcript);
}

RuleFailurePtr RuleHost::MatchRunaway(const std::vector<RulePlace>& places) const {
  for (const Runaway& runaway : runaways_) {
    for (const RulePlace& line : runaway.lines) {
      for (const RulePlace& place : places) {
        if (place.source == line.source && place.line == line.line) return runaway.failure;
      }
    }
  }
  return nullptr;
}

RuleFailurePtr RuleHost::AddRunaway(RuleFailure failure, std::vector<RulePlace> lines) {
  const std::lock_guard lock(mutex_);
  // Another thread may have met the same loop meanwhile.
  if (RuleFailurePtr known = MatchRunaway(lines)) return known;
  runaways_.push_back({std::make_shared<RuleFailure>(std::move(failure)), std::move(lines)});
  return runaways_.back().failure;
}

RuleFailurePtr RuleHost::FindRunaway(const std::vector<RulePlace>& stack) {
  const std::lock_guard lock(mutex_);
  return MatchRunaway(stack);
}

void RuleHost::CountOverrun(std::string_view file, std::string_view function,
                            RuleFailurePtr failure) {
  const std::lock_guard lock(mutex_);
  Overruns& overruns = overruns_[{std::string(file), std::string(function)}];
  // Without a line to know it by, each further overrun would be waited for in full.
  constexpr int kUnplacedWeight = 100;
  overruns.count += failure->stack.empty() ? kUnplacedWeight : 1;
  overruns.failure = std::move(failure);
}

RuleFailurePtr RuleHost::FindHopeless(std::string_view file, std::string_view function) {
  constexpr int kMostOverruns = 12;
  const std::lock_guard lock(mutex_);
  if (overruns_.empty()) return nullptr;
  const auto found = overruns_.find({std::string(file), std::string(function)});
  const bool hopeless = found != overruns_.end() && found->second.count >= kMostOverruns;
  return hopeless ? found->second.failure : nullptr;
}

void RuleHost::ForgetRunaways() {
  const std::lock_guard lock(mutex_);
  runaways_.clear();
  overruns_.clear();
}

}  // namespace fabled
