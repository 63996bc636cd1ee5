#include "runtime/rules/rule_session.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>

#include "ir/base/text.h"
#include "ir/base/unicode.h"

namespace fabled {
namespace {

constexpr size_t kRowsInBatch = 1024;
// The engine also says this of a regular expression that several ticks have interrupted.
constexpr std::string_view kOutOfStack = "InternalError: too much recursion";

std::string HelpForException(std::string_view text) {
  if (text == kOutOfStack) {
    return "look for a function that calls itself for ever, or a regular expression that takes "
           "very long";
  }
  if (text.ends_with("is not extensible") || text.ends_with("is read-only")) {
    return "globals, built-in objects and refs cannot be changed; write a field with element.set";
  }
  if (!text.starts_with("ReferenceError") || !text.ends_with(" is not defined")) return "";
  return "a rule has element, list, refuse and JavaScript's own objects, but no console, clock, "
         "file or network";
}

RuleQuestion ReadQuestion(WireReader& reader) {
  RuleQuestion question = {ParseWord<RuleOperation>(reader.Text()).value_or(RuleOperation::kVar)};
  for (RuleQuestion::Argument& argument : question.arguments) {
    const std::string_view kind = reader.Text();
    if (kind == "value") {
      argument.value = reader.Next();
    } else if (kind == "ref") {
      argument.element = reader.Count();
    } else {
      argument.other = reader.Text();
    }
  }
  return question;
}

WireMessage WriteAnswer(const RuleAnswer& answer) {
  if (!answer.end.ok()) return WireMessage("abort");
  if (answer.element) return WireMessage("ref").Number(*answer.element);
  if (!answer.elements) return WireMessage("value").Add(answer.value);
  WireMessage message("refs");
  for (const uint32_t element : *answer.elements) message.Number(element);
  return message;
}

void WriteArguments(const RuleCall& call, WireMessage& message) {
  message.Text(WordOf(call.kind)).Number(call.self);
  if (call.kind != RuleKind::kAction) {
    message.Add(call.current);
    return;
  }
  message.Number(call.inputs.size());
  for (const auto& input : call.inputs) message.Text(input.first);
  for (const auto& input : call.inputs) message.Add(input.second);
  message.Number(call.chosen.size());
  for (const auto& choice : call.chosen) message.Text(choice.first);
  for (const auto& choice : call.chosen) message.Number(choice.second);
}

std::string_view ExpectedResult(RuleKind kind) {
  if (kind == RuleKind::kLedger) return "a ledger function returns a text, a number or a boolean";
  if (kind == RuleKind::kInvariant) return "an invariant returns true or false";
  return "an action cannot be async";
}

}  // namespace

std::string ShortenedText(std::string_view text) {
  constexpr size_t kLongest = 400;
  if (text.size() <= kLongest) return Visible(text);
  return Cat(Visible(text.substr(0, CharacterStart(text, kLongest))), "…");
}

RuleFailurePtr BlameRule(RuleName rule, std::string message, std::string help) {
  return std::make_shared<RuleFailure>(RuleFailure{.message = std::move(message),
                                                   .help = std::move(help),
                                                   .file = std::string(rule.file),
                                                   .function = std::string(rule.function)});
}

std::string RuleQuestion::Argument::Describe() const {
  if (element) return "an element";
  return value.is_none() ? std::string(other) : fabled::Describe(value);
}

WireMessage RuleSession::Begin(std::string_view word, RuleName rule) {
  if (depth_ == 0) channel_.BeginCall(rule);
  WireMessage message(word);
  message.Add(Value::Boolean(channel_.TakeFreshness())).Text(rule.file).Text(rule.function);
  return message;
}

RuleEnd RuleSession::ReadStop(std::string_view word, WireReader& reader, RuleName rule,
                              std::string_view expected, bool may_refuse) {
  const std::string_view text = reader.Text();
  if (word == "returned") {
    return {
        BlameRule(rule, Cat("this rule returned ", ShortenedText(text)), std::string(expected))};
  }
  RuleFailure failure = *BlameRule(rule, ShortenedText(text));
  if (word == "refused") {
    RuleRefusal refusal = {std::string(text), std::string(reader.Text())};
    if (may_refuse) {
      reader.Text();
      return {.refusal = std::move(refusal)};
    }
    failure.message =
        Cat("only an action or a constructor can refuse, but this calls refuse(", Quote(text), ")");
  } else if (word == "threw") {
    failure.message = Cat("this rule threw ", failure.message);
    failure.help = HelpForException(text);
    if (text == kOutOfStack) failure.code = Code::kRuleLimit;
  }
  failure.stack = host_.Locate(reader.Text());
  return {std::make_shared<RuleFailure>(std::move(failure))};
}

// A failure that no rule has claimed yet is this one's, at the line that asked.
RuleEnd RuleSession::ReadAbort(RuleEnd cause, WireReader& reader, RuleName rule) {
  if (cause.failure == nullptr || !cause.failure->file.empty()) return cause;
  RuleFailure failure = *cause.failure;
  failure.file = rule.file;
  failure.function = rule.function;
  failure.stack = host_.Locate(reader.Text());
  return {std::make_shared<RuleFailure>(std::move(failure))};
}

RuleEnd RuleSession::ListExports(std::string_view file, std::vector<std::string>& names) {
  WireMessage message = Begin("exports", {file});
  const RuleExchange exchange = channel_.Exchange(message);
  if (exchange.overrun != nullptr) return {exchange.overrun};
  WireReader reader(exchange.received);
  if (const std::string_view word = reader.Text(); word != "done") {
    // A module that failed half way through loading would not try again.
    channel_.Refresh();
    return ReadStop(word, reader, {file}, "", false);
  }
  while (!reader.done()) names.emplace_back(reader.Text());
  return {};
}

void RuleSession::Construct(RuleName rule, std::span<const std::string_view> inputs,
                            std::span<const Value> values, size_t rows,
                            llvm::function_ref<void(size_t row, const ConstructedRow&)> take) {
  for (size_t first = 0; first < rows; first += kRowsInBatch) {
    const size_t count = std::min(kRowsInBatch, rows - first);
    WireMessage message = Begin("construct", rule);
    message.Number(inputs.size()).Number(count);
    for (const std::string_view input : inputs) message.Text(input);
    for (const Value& value : values.subspan(first * inputs.size(), count * inputs.size())) {
      message.Add(value);
    }
    const RuleExchange exchange = channel_.Exchange(message);
    if (exchange.overrun != nullptr) {
      take(first + std::min(exchange.row, count - 1), {.end = {exchange.overrun}});
      return;
    }
    WireReader reader(exchange.received);
    const bool has_rows = WireReader(reader).Text() == "rows";
    if (has_rows) reader.Text();
    ConstructedRow made;
    for (size_t row = first; row < first + count; ++row) {
      const std::string_view word = reader.Text();
      made.same_names = word == "same";
      if (word == "fields") {
        made.names.resize(std::min(reader.Count(), exchange.received.size()));
        made.values.resize(made.names.size());
        for (std::string_view& name : made.names) name = reader.Text();
      } else if (!made.same_names) {
        take(row,
             {ReadStop(word, reader, rule,
                       "a constructor returns an object of texts, numbers and booleans", true)});
        continue;
      }
      for (Value& value : made.values) value = reader.Next();
      take(row, made);
    }
  }
}

RuleResult RuleSession::Call(const RuleCall& call,
                             llvm::function_ref<RuleAnswer(const RuleQuestion&)> answer) {
  WireMessage message = Begin("call", call.rule);
  WriteArguments(call, message);
  ++depth_;
  const absl::Cleanup leave = [&] { --depth_; };
  RuleEnd cause;
  for (;;) {
    const RuleExchange exchange = channel_.Exchange(message);
    if (exchange.overrun != nullptr) return {{exchange.overrun}};
    WireReader reader(exchange.received);
    const std::string_view word = reader.Text();
    if (word == "ask") {
      RuleAnswer given = cause.ok() ? answer(ReadQuestion(reader)) : RuleAnswer{cause};
      message = WriteAnswer(given);
      cause = std::move(given.end);
    } else if (!cause.ok()) {
      return {ReadAbort(std::move(cause), reader, call.rule)};
    } else if (word == "done") {
      return {.value = strings_.Keep(reader.Next())};
    } else {
      return {ReadStop(word, reader, call.rule, ExpectedResult(call.kind),
                       call.kind == RuleKind::kAction)};
    }
  }
}

}  // namespace fabled
