#include "runtime/rules/channel.h"

#include <algorithm>
#include <csignal>

#include "ir/base/text.h"
#include "ir/source/file_system.h"

namespace fabled {
namespace {

// For a batch of calls that each stay under the limit.
constexpr int kBatchSeconds = 3 * kRuleSeconds;
// The status with which the dynamic loader gives up.
constexpr int kLibraryMissing = 127;

std::string TimeMessage() { return Cat("this rule was still running after ", kRuleSeconds, " s"); }
std::string MemoryMessage() {
  return Cat("this rule needs more than ", kRuleMemory >> 20, " MiB of memory");
}
constexpr const char* kLoopHelp = "look for a loop that never ends";
constexpr const char* kGrowthHelp = "look for a list or a text that grows without end";

}  // namespace

RuleChannel::RuleChannel(RuleHost& host, std::string name)
    : host_(host), name_(host.remembers() ? std::move(name) : "") {
  if (!name_.empty()) transcript_ = host.TakeTranscript(name_);
  replaying_ = !transcript_.empty();
}

RuleChannel::~RuleChannel() {
  if (!name_.empty()) host_.KeepTranscript(name_, std::move(transcript_));
  if (worker_ != nullptr && in_step_) host_.workers().Return(std::move(worker_));
}

void RuleChannel::BeginCall(RuleName rule) {
  meter_ = {.rule = rule};
  meter_.overrun = host_.FindHopeless(rule.file, rule.function);
}

RuleExchange RuleChannel::Exchange(WireMessage& message) {
  const std::string_view bytes = message.Finish();
  if (replaying_ && (position_ == transcript_.size() || transcript_[position_].sent != bytes)) {
    LeaveTranscript();
  }
  RuleExchange exchange = replaying_ ? transcript_[position_++] : Converse(bytes);
  if (exchange.overrun != nullptr) {
    meter_.overrun = exchange.overrun;
    fresh_ = true;
    // A worker that was killed or is missing may do better next time.
    if (exchange.overrun->code != Code::kRuleLimit) name_.clear();
  }
  if (!replaying_ && !name_.empty()) {
    transcript_.push_back(exchange);
    transcript_.back().sent = bytes;
  }
  return exchange;
}

// Brings a real worker to where the transcript has got: all since the last worker was lost.
void RuleChannel::LeaveTranscript() {
  replaying_ = false;
  transcript_.resize(position_);
  size_t first = position_;
  while (first > 0 && transcript_[first - 1].overrun == nullptr) --first;
  for (size_t i = first; i < position_ && meter_.overrun == nullptr; ++i) {
    meter_ = {.rule = meter_.rule};
    meter_.overrun = Converse(transcript_[i].sent).overrun;
  }
}

RuleExchange RuleChannel::Converse(std::string_view message) {
  RuleExchange exchange = {.overrun = meter_.overrun};
  if (exchange.overrun != nullptr) return exchange;
  if (worker_ == nullptr) exchange.overrun = Connect();
  if (exchange.overrun == nullptr) {
    worker_->Send(message);
    exchange.overrun = Await(exchange.received);
  }
  in_step_ = WireReader(exchange.received).Text() != "ask";
  if (exchange.overrun == nullptr) return exchange;
  worker_.reset();
  exchange.row = meter_.row;
  if (exchange.overrun->code == Code::kRuleLimit) {
    host_.CountOverrun(meter_.rule.file, meter_.rule.function, exchange.overrun);
  }
  return exchange;
}

RuleFailurePtr RuleChannel::Connect() {
  absl::StatusOr<std::unique_ptr<RuleWorker>> worker = host_.workers().Take();
  if (!worker.ok()) {
    return std::make_shared<RuleFailure>(
        RuleFailure{Code::kToolMissing, Cat("rules cannot be run: ", MessageOf(worker.status())),
                    "install fabledc again"});
  }
  worker_ = *std::move(worker);
  if (worker_->loaded == host_.bundle()) return nullptr;
  worker_->Send(
      WireMessage("load").Text(host_.bundle()->code).Text(host_.bundle()->global_name).Finish());
  std::string answer;
  if (RuleFailurePtr failure = Await(answer)) return failure;
  meter_ = {.rule = meter_.rule};
  WireReader reader(answer);
  if (reader.Text() == "done") {
    worker_->loaded = host_.bundle();
    return nullptr;
  }
  // esbuild passes over a few things that the engine refuses, such as a bad regular expression.
  RuleFailure failure = {Code::kRuleSyntax, Visible(reader.Text())};
  failure.stack = host_.Locate(reader.Text());
  return std::make_shared<RuleFailure>(std::move(failure));
}

RuleFailurePtr RuleChannel::Await(std::string& answer) {
  for (;;) {
    std::optional<std::string> message = worker_->Receive();
    if (!message) return OnSilence();
    WireReader reader(*message);
    if (reader.Text() == "tick") {
      if (RuleFailurePtr overrun = OnTick(reader)) return overrun;
      continue;
    }
    meter_.bytes += message->size();
    if (meter_.bytes > kLargestRuleOutput) {
      return Overrun(Cat("this rule writes more than ", kLargestRuleOutput >> 20, " MiB"),
                     kLoopHelp);
    }
    answer = *std::move(message);
    return nullptr;
  }
}

RuleFailurePtr RuleChannel::OnTick(WireReader& tick) {
  const double now = tick.Next().number();
  const size_t row = tick.Count();
  if (meter_.call_began < 0) meter_.call_began = now;
  if (now - meter_.call_began > kBatchSeconds) {
    return Overrun(
        Cat("this rule is too slow: one framework's presets took over ", kBatchSeconds, " s"),
        "work out what does not change once, outside the function");
  }
  // Any call can be caught by one tick, so the first costs nothing.
  if (meter_.row_began < 0 || row != meter_.row) {
    meter_.row = row;
    meter_.row_began = now;
    meter_.samples.clear();
    return nullptr;
  }
  std::vector<RulePlace> stack = host_.Locate(tick.Text());
  if (RuleFailurePtr known = host_.FindRunaway(stack)) return known;
  if (!stack.empty()) meter_.samples.push_back(std::move(stack));
  return now - meter_.row_began > kRuleSeconds ? Overrun(TimeMessage(), kLoopHelp) : nullptr;
}

RuleFailurePtr RuleChannel::OnSilence() {
  const RuleWorker::Silence silence = worker_->silence();
  const bool started = worker_->loaded != nullptr;
  const ProcessEnd end = worker_->Stop();
  // The engine crashes on purpose where it cannot go on without memory.
  const bool starved = end.signal != 0 && end.signal != SIGKILL && end.peak_bytes > kRuleMemory / 2;
  if (!started && (end.status == kLibraryMissing || end.status == kWorkerCannotStart)) {
    return std::make_shared<RuleFailure>(RuleFailure{
        Code::kToolMissing, Cat("rules cannot be run: ", kRuleWorkerName, " could not start"),
        "it needs SpiderMonkey: install the package libmozjs-102-0"});
  }
  if (end.status == kWorkerOutOfTime) return Overrun(TimeMessage(), kLoopHelp);
  if (end.status == kWorkerOutOfMemory || starved || silence == RuleWorker::Silence::kTooLarge) {
    return Overrun(MemoryMessage(), kGrowthHelp);
  }
  const std::string how = silence == RuleWorker::Silence::kTooLong ? "stopped answering"
                          : end.signal != 0 ? Cat("was killed by signal ", end.signal)
                                            : Cat("ended with status ", end.status);
  return std::make_shared<RuleFailure>(
      Blame(Code::kRuleFailed, Cat("the process that runs rules, ", kRuleWorkerName, ", ", how),
            "run the command again; if this repeats, the machine may be short of memory"));
}

// The loop is in the deepest function that was on the stack at every tick; what that function calls
// comes and goes. Of the places where it was seen, the first stands for it.
RuleFailurePtr RuleChannel::Overrun(std::string message, std::string help) {
  RuleFailure failure = Blame(Code::kRuleLimit, std::move(message), std::move(help));
  // The first half may be work that came before the loop.
  auto& samples = meter_.samples;
  samples.erase(samples.begin(), samples.begin() + static_cast<ptrdiff_t>(samples.size() / 2));
  std::vector<RulePlace> lines;
  if (!samples.empty()) {
    const size_t depth = std::ranges::min(samples, {}, &std::vector<RulePlace>::size).size();
    for (std::vector<RulePlace>& stack : samples) {
      stack.erase(stack.begin(), stack.end() - static_cast<ptrdiff_t>(depth));
      lines.push_back(stack.front());
    }
    // Without its callers, which are those of whichever thread met the loop first.
    failure.stack = {std::ranges::min(lines)};
    failure.is_loop = true;
  }
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return host_.AddRunaway(std::move(failure), std::move(lines));
}

RuleFailure RuleChannel::Blame(Code code, std::string message, std::string help) const {
  return {.code = code,
          .message = std::move(message),
          .help = std::move(help),
          .file = std::string(meter_.rule.file),
          .function = std::string(meter_.rule.function)};
}

}  // namespace fabled
