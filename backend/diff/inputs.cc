#include <algorithm>
#include <cmath>
#include <set>

#include "backend/diff/areas.h"
#include "backend/diff/match_rows.h"
#include "ir/framework/framework.h"

namespace fabled {
namespace {

// Every value that it takes; empty if they are not listed.
std::vector<Value> ListedValues(const Input& input) {
  if (input.options.empty() && input.type == ValueType::kBoolean) {
    return {Value::Boolean(false), Value::Boolean(true)};
  }
  return input.options;
}

// The `values` that `input` does not take, each described.
std::vector<std::string> RefusedBy(const Input& input, const std::vector<Value>& values) {
  std::set<std::string> options;
  for (const Value& option : input.options) options.insert(Fingerprint::Of(option));
  std::vector<std::string> refused;
  for (const Value& value : values) {
    const double number = value.number();
    const bool in_range = AllowedRange{input.min, input.max}.Holds(number) &&
                          (!input.integer || number == std::trunc(number));
    const bool listed = options.empty() || options.contains(Fingerprint::Of(value));
    if (!listed || (value.is_number() && !in_range)) refused.push_back(Describe(value));
  }
  return refused;
}

void DiffOptions(const ChangeLog& log, const std::string& subject, const Input& a, const Input& b) {
  const std::vector<std::string> lost = RefusedBy(b, ListedValues(a));
  const std::vector<std::string> gained = RefusedBy(a, ListedValues(b));
  if (!lost.empty())
    log.Breaking(ChangeKind::kNarrowed, subject, " no longer takes ", ListOf(lost, "or"));
  if (!gained.empty())
    log.Add(false, ChangeKind::kAdded, subject, " now also takes ", ListOf(gained));
  if (ListedValues(b).empty()) {
    log.Compatible(subject, " is no longer limited to a list of options");
  } else if (lost.empty() && gained.empty() && a.options != b.options) {
    log.Add(false, ChangeKind::kReordered, "the options of ", subject, " were reordered");
  }
}

void DiffAllowedValues(const ChangeLog& log, const std::string& subject, const Input& a,
                       const Input& b) {
  if (!ListedValues(a).empty()) return DiffOptions(log, subject, a, b);
  if (!b.options.empty()) {
    log.Breaking(ChangeKind::kNarrowed, subject, " now takes only ",
                 Count(b.options.size(), "option"));
  }
  log.Range(Cat("the range of ", subject), {a.min, a.max}, {b.min, b.max});
  if (b.integer && !a.integer) {
    log.Breaking(ChangeKind::kNarrowed, subject, " now takes only whole numbers");
  }
  if (a.integer && !b.integer) log.Compatible(subject, " now also takes fractions");
}

void DiffDefault(const ChangeLog& log, const std::string& subject, const Value& a, const Value& b) {
  if (a == b) return;
  if (b.is_none()) {
    log.Breaking(ChangeKind::kNarrowed, subject,
                 " lost its default, so a save that leaves it out has no value");
  } else {
    log.Compatible("the default of ", subject,
                   a.is_none() ? "" : Cat(" was ", Describe(a), ", and"), " is now ", Describe(b));
  }
}

}  // namespace

void DiffInputs(const ChangeLog& log, const Framework& before, const Framework& after) {
  const auto compare = [&](const std::string& subject, const Input& a, const Input& b) {
    if (log.Retyped(subject, WordOf(a.type), WordOf(b.type))) return;
    DiffAllowedValues(log, subject, a, b);
    DiffDefault(log, subject, a.default_value, b.default_value);
    log.Rest(subject, ChangedMembers(a, b),
             {"name", "options", "default_value", "min", "max", "integer"}, {"label"});
  };
  const auto added = [&](const std::string& subject, const Input& input) {
    if (!input.default_value.is_none()) return log.Added(subject);
    log.Breaking(ChangeKind::kAdded, subject,
                 " is new and has no default, so saves have no value for it");
  };
  CompareRows(log, before.inputs, after.inputs,
              {.noun = "input",
               .key = &Input::name,
               .title = &Input::label,
               .saved = RowComparison<Input>::Always,
               .compare = compare,
               .added = added});
}

}  // namespace fabled
