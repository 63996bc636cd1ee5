#pragma once

// Between a framework and its constructor.

#include <span>
#include <string>
#include <vector>

#include "ir/framework/framework.h"
#include "runtime/rules/rule_session.h"

namespace fabled {

inline RuleName NameOfRule(const RuleRef& rule) { return {rule.source.name, rule.export_name}; }

// Puts a constructor's values in the order of the framework's stored fields.
class StoredFieldOrder {
 public:
  explicit StoredFieldOrder(const Framework& framework) : framework_(framework) {}

  // Fails if the names or types are not the ones that were learned.
  RuleFailurePtr Place(const ConstructedRow& row, std::span<Value> stored, StringArena& strings);

 private:
  RuleFailurePtr Learn(std::span<const std::string_view> names, size_t count);
  RuleFailurePtr Differs(const std::string& how) const;

  const Framework& framework_;
  std::vector<uint32_t> columns_;
  RuleFailurePtr wrong_names_;
};

// Each input's name, in order.
std::vector<std::string_view> InputNamesOf(const Framework& framework);
RuleFailurePtr PresetRefused(const Framework& framework, const Preset& preset,
                             const RuleRefusal& refusal);
// `"TOO_HEAVY" (It weighs 9.)`
std::string DescribeRefusal(const RuleRefusal& refusal);

}  // namespace fabled
