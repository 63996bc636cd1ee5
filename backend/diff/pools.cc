#include <algorithm>
#include <cmath>

#include "backend/diff/areas.h"
#include "backend/diff/match_rows.h"
#include "ir/framework/framework.h"

namespace fabled {
namespace {

const PoolMethod* FindMethod(const Pool& pool, std::string_view name) {
  const auto found = std::ranges::find_if(
      pool.methods, [&](const PoolMethod& method) { return WordOf(method.kind) == name; });
  return found == pool.methods.end() ? nullptr : &*found;
}

// None outside the method's range.
std::optional<double> CostOfScore(const PoolMethod& method, double score) {
  const double position = score - method.min;
  if (position < 0 || position >= static_cast<double>(method.costs.size())) return std::nullopt;
  return method.costs[static_cast<size_t>(position)];
}

std::vector<double> SortedArray(const PoolMethod& method) {
  std::vector<double> values(method.values.begin(), method.values.end());
  std::ranges::sort(values);
  return values;
}

bool AllowsUnrolled(const PoolMethod& method, std::vector<double> scores) {
  std::ranges::sort(scores);
  if (method.kind == PoolMethodKind::kStandardArray) return scores == SortedArray(method);
  double spent = 0;
  for (const double score : scores) {
    if (score != std::trunc(score) || score < method.min || score > method.max) return false;
    spent +=
        method.kind == PoolMethodKind::kPointBuy ? CostOfScore(method, score).value_or(0) : score;
  }
  return method.kind == PoolMethodKind::kManual ||
         (method.kind != PoolMethodKind::kRoll && spent <= method.budget);
}

// The value that every save has for an input, because it is new and has a default; else none.
Value ValueInEverySave(const Ref<Input>& input, const Framework& before, const Framework& after) {
  if (!input.id || FindNamed(before.inputs, input.name)) return {};
  return after.inputs[input.id].default_value;
}

// The method that every save falls under; null if they may differ.
const PoolMethod* MethodOfEverySave(const Pool& pool, const Framework& before,
                                    const Framework& after) {
  if (pool.methods.size() == 1) return pool.methods.data();
  return FindMethod(pool, ValueInEverySave(pool.method_input, before, after).text());
}

bool EverySaveSatisfies(const Pool& pool, const Framework& before, const Framework& after) {
  std::vector<double> scores;
  for (const Ref<Input>& input : pool.inputs) {
    const Value score = ValueInEverySave(input, before, after);
    if (!score.is_number()) return false;
    scores.push_back(score.number());
  }
  const PoolMethod* method = MethodOfEverySave(pool, before, after);
  return method != nullptr && AllowsUnrolled(*method, std::move(scores));
}

void DiffCosts(const ChangeLog& log, const std::string& subject, const PoolMethod& a,
               const PoolMethod& b) {
  for (size_t i = 0; i < a.costs.size(); ++i) {
    const double score = a.min + static_cast<double>(i);
    const double cost = CostOfScore(b, score).value_or(a.costs[i]);
    if (cost == a.costs[i]) continue;
    const bool dearer = cost > a.costs[i];
    log.Add(dearer, dearer ? ChangeKind::kNarrowed : ChangeKind::kChanged, "a score of ", score,
            " in ", subject, " cost ", a.costs[i], ", and now costs ", cost);
  }
}

void DiffMethod(const ChangeLog& log, const std::string& subject, const PoolMethod& a,
                const PoolMethod& b) {
  if (SortedArray(a) != SortedArray(b)) {
    log.Breaking(ChangeKind::kNarrowed, subject, " has other values");
  } else if (a.kind != PoolMethodKind::kStandardArray) {
    log.Range(Cat("a score of ", subject), {a.min, a.max}, {b.min, b.max});
  }
  log.Range(Cat("the spending of ", subject), {{}, a.budget}, {{}, b.budget});
  DiffCosts(log, subject, a, b);
  // One group of dice gives every total in its range, so the range says all about the dice.
  log.Rest(subject, ChangedMembers(a, b), {"values", "min", "max", "budget", "costs"}, {"dice"});
}

void DiffMethods(const ChangeLog& log, const std::string& subject, const Pool& a, const Pool& b) {
  for (const PoolMethod& method : a.methods) {
    const std::string_view name = WordOf(method.kind);
    if (const PoolMethod* kept = FindMethod(b, name)) {
      DiffMethod(log, Cat("the ", name, " method of ", subject), method, *kept);
    } else {
      log.Breaking(ChangeKind::kNarrowed, subject, " lost its ", name, " method");
    }
  }
  for (const PoolMethod& method : b.methods) {
    const std::string_view name = WordOf(method.kind);
    if (FindMethod(a, name) == nullptr) log.Added(Cat("the ", name, " method of ", subject));
  }
}

std::vector<std::string_view> SortedInputNames(const Pool& pool) {
  std::vector<std::string_view> names;
  names.reserve(pool.inputs.size());
  for (const Ref<Input>& input : pool.inputs) names.push_back(input.name);
  std::ranges::sort(names);
  return names;
}

}  // namespace

void DiffPools(const ChangeLog& log, const Framework& before, const Framework& after) {
  const auto compare = [&](const std::string& subject, const Pool& a, const Pool& b) {
    if (SortedInputNames(a) != SortedInputNames(b)) {
      log.Breaking(ChangeKind::kNarrowed, subject, " now covers ",
                   QuotedList(SortedInputNames(b), "and"));
    }
    DiffMethods(log, subject, a, b);
    if (b.methods.size() > 1 && a.method_input.name != b.method_input.name) {
      const PoolMethod* method = MethodOfEverySave(b, before, after);
      const bool kept =
          method != nullptr && a.methods.size() == 1 && a.methods[0].kind == method->kind;
      log.Add(!kept, ChangeKind::kChanged, subject, " now takes its method from ",
              Quote(b.method_input.name), kept ? "" : ", which in a save may name another");
    }
    log.Rest(subject, ChangedMembers(a, b), {"name", "inputs", "methods", "method_input"},
             {"label"});
  };
  const auto added = [&](const std::string& subject, const Pool& pool) {
    if (EverySaveSatisfies(pool, before, after)) return log.Added(subject);
    log.Breaking(ChangeKind::kNarrowed, subject, " is new, and saved scores may not satisfy it");
  };
  // Rolls are kept under the pool's name.
  const auto saved = [](const Pool& pool) { return FindMethod(pool, "roll") != nullptr; };
  CompareRows(log, before.pools, after.pools,
              {.noun = "pool",
               .key = &Pool::name,
               .title = &Pool::label,
               .saved = saved,
               .compare = compare,
               .added = added});
}

}  // namespace fabled
