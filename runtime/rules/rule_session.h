#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/base/string_arena.h"
#include "runtime/rules/channel.h"

namespace fabled {

FABLED_ENUM(RuleKind, (kLedger, kAction, kInvariant), ("ledger", "action", "invariant"));

// The globals through which a rule reaches elements.
FABLED_ENUM(RuleOperation, (kVar, kStored, kSet, kChild, kEntries, kAdd, kRemove),
            ("element.var", "element.stored", "element.set", "element.child", "list.entries",
             "list.add", "list.remove"));

// A running rule's call of one of those. Its text lives until it is answered.
struct RuleQuestion {
  struct Argument {
    // "an element", "undefined", `"Ring"`.
    std::string Describe() const;

    Value value;                      // None unless it is a string, a finite number or a boolean.
    std::optional<uint32_t> element;  // If it is a ref.
    std::string_view other;           // What else it is.
  };

  RuleOperation operation;
  std::array<Argument, 3> arguments;
};

struct RuleAnswer {
  RuleEnd end;  // Unless it is ok, it becomes the end of the rule that asked.
  Value value;
  std::optional<uint32_t> element;
  std::optional<std::vector<uint32_t>> elements;
};

struct RuleCall {
  RuleName rule;
  RuleKind kind;
  uint32_t self;
  Value current;  // For a ledger function.
  std::vector<std::pair<std::string_view, Value>> inputs;
  std::vector<std::pair<std::string_view, uint32_t>> chosen;
};

struct RuleResult {
  RuleEnd end;
  Value value;  // Lives as long as the session.
};

// What a constructor made of one row of inputs. Its text lives only during the callback.
struct ConstructedRow {
  RuleEnd end;
  std::vector<std::string_view> names;
  std::vector<Value> values;
  bool same_names = false;  // As the last row that was ok.
};

// Calls into one fresh set of the rules' modules. Nothing that rules keep there outlives the
// session. For one thread.
class RuleSession {
 public:
  // A `name` lets a host that remembers skip what the last session of that name did.
  explicit RuleSession(RuleHost& host, std::string name = "")
      : host_(host), channel_(host, std::move(name)) {}

  // Loads a file, and gives the names of the functions that it exports.
  RuleEnd ListExports(std::string_view file, std::vector<std::string>& names);

  // Calls a constructor on each of `rows` rows of `values`, a value for each of `inputs`. After a
  // row that overran, no other is run.
  void Construct(RuleName rule, std::span<const std::string_view> inputs,
                 std::span<const Value> values, size_t rows,
                 llvm::function_ref<void(size_t row, const ConstructedRow&)> take);

  // `answer` may make further calls.
  RuleResult Call(const RuleCall& call, llvm::function_ref<RuleAnswer(const RuleQuestion&)> answer);

 private:
  WireMessage Begin(std::string_view word, RuleName rule);
  RuleEnd ReadStop(std::string_view word, WireReader& reader, RuleName rule,
                   std::string_view expected, bool may_refuse);
  RuleEnd ReadAbort(RuleEnd cause, WireReader& reader, RuleName rule);

  RuleHost& host_;
  RuleChannel channel_;
  StringArena strings_;
  int depth_ = 0;
};

// A text that a rule made, fit for a message.
std::string ShortenedText(std::string_view text);
// For a mistake that fabledc finds in what `rule` gave back.
RuleFailurePtr BlameRule(RuleName rule, std::string message, std::string help = "");

}  // namespace fabled
