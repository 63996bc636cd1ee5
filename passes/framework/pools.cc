#include <algorithm>
#include <cmath>

#include "passes/framework/framework_passes.h"
#include "passes/framework/ranges.h"
#include "runtime/creation/input_fit.h"

namespace fabled {
namespace {

class PoolDeclarations {
 public:
  PoolDeclarations(Framework& framework, Diagnostics& diagnostics)
      : framework_(framework), diagnostics_(diagnostics), first_uses_(framework.inputs.size()) {}

  void Check(Pool& pool) {
    if (framework_.pools.IdOf(pool).index == kMostPools) {
      Report(At(pool.at).Key(), "a framework has at most ", kMostPools, " pools, but this has ",
             framework_.pools.size());
    }
    CheckInputs(pool);
    for (PoolMethod& method : pool.methods) {
      method.broken = method.broken || !CheckMethod(pool, method);
    }
    if (pool.methods.size() > 1 && !pool.broken) pool.broken = !CheckMethodInput(pool);
  }

 private:
  template <typename... Parts>
  Diagnostic& Report(const Site& site, const Parts&... message) {
    return diagnostics_.Report(Code::kPoolInvalid, site, message...);
  }

  void CheckInputs(Pool& pool) {
    if (pool.inputs.size() > kMostPoolInputs) {
      Report(At(pool.at)["inputs"], "a pool has at most ", kMostPoolInputs,
             " inputs, but this has ", pool.inputs.size());
      pool.broken = true;
    }
    for (const Ref<Input>& use : pool.inputs) pool.broken |= use.id && !CheckInput(use);
  }

  bool CheckInput(const Ref<Input>& use) {
    const Input& input = framework_.inputs[use.id];
    Origin& first = first_uses_[use.id.index];
    if (first.file) {
      Report(use.at, "the input ", Quote(use.name), " is in a pool already")
          .Note(first, "first listed here");
      return false;
    }
    first = use.at;
    if (input.broken || input.type == ValueType::kNumber) return true;
    Report(use.at, "a pool's inputs are numbers, but ", Quote(use.name), " is a ",
           WordOf(input.type))
        .Note(At(input.at).Key(), "the input is declared here");
    return false;
  }

  bool CheckMethod(const Pool& pool, const PoolMethod& method) {
    if (method.kind == PoolMethodKind::kStandardArray) return CheckArray(pool, method);
    if (method.kind == PoolMethodKind::kRoll) {
      const bool counted = CheckRollCount(pool, method);
      return CheckRollRange(pool, method) && counted;
    }
    return CheckRangeOrder(method.min, method.max, method.at, "", Code::kPoolInvalid,
                           diagnostics_) &&
           (method.kind != PoolMethodKind::kPointBuy || CheckCosts(method));
  }

  bool CheckArray(const Pool& pool, const PoolMethod& method) {
    if (pool.broken || method.values.size() == pool.inputs.size()) return true;
    Report(method.at, "the standard array has ", Count(method.values.size(), "value"),
           " and the pool has ", Count(pool.inputs.size(), "input"),
           "; give exactly one value per input.");
    return false;
  }

  bool CheckCosts(const PoolMethod& method) {
    if (method.costs.empty()) {
      Report(At(method.at)["max"], "pointBuy prices at most ", kMostPricedScores, " scores, but ",
             method.min, " to ", method.max, " is ", int64_t{method.max} - method.min + 1)
          .Help("where every point costs the same, use the method \"budget\"");
      return false;
    }
    std::vector<std::string> missing;
    for (size_t i = 0; i < method.costs.size(); ++i) {
      if (std::isnan(method.costs[i])) missing.push_back(Cat(method.min + static_cast<int>(i)));
    }
    if (missing.empty()) return true;
    Report(At(method.at)["costs"], "pointBuy costs has no entry for ", ListOf(missing, "or"))
        .Help("each score from ", method.min, " to ", method.max, " needs a cost");
    return false;
  }

  bool CheckRollCount(const Pool& pool, const PoolMethod& method) {
    const size_t inputs = pool.inputs.size();
    if (pool.broken || method.count == static_cast<int64_t>(inputs)) return true;
    const Site site = At(method.at)["count"];
    Report(site, "\"count\" is ", method.count, " and the pool has ", Count(inputs, "input"),
           "; give exactly one roll per input.")
        .Offer(Cat("Write ", inputs), Safety::kGuess, {.site = site, .text = Cat(inputs)});
    return false;
  }

  bool CheckRollRange(const Pool& pool, const PoolMethod& method) {
    std::vector<const Input*> narrow;
    std::vector<std::string_view> names;
    for (const Ref<Input>& use : pool.inputs) {
      if (!use.id) continue;
      const Input& input = framework_.inputs[use.id];
      const bool holds = input.min.value_or(method.min) <= method.min &&
                         input.max.value_or(method.max) >= method.max;
      if (holds || input.broken || input.open_ended) continue;
      narrow.push_back(&input);
      names.push_back(input.name);
    }
    if (narrow.empty()) return true;
    Report(At(method.at)["dice"], "the roll gives scores from ", method.min, " to ", method.max,
           ", which is outside the min/max of input", names.size() > 1 ? "s " : " ",
           QuotedList(names, "and"))
        .Note(At(narrow.front()->at).Key(), Quote(names.front()), " takes ",
              DescribeAllowed(*narrow.front()))
        .Help("a score is (dice + bonus) * multiplier, and any score may go to any input");
    return false;
  }

  bool CheckMethodInput(const Pool& pool) {
    std::vector<std::string_view> names;
    std::string options;
    for (const PoolMethod& method : pool.methods) {
      Append(options, names.empty() ? "[" : ", ", JsonString(WordOf(method.kind)));
      names.push_back(WordOf(method.kind));
    }
    options += ']';
    if (!pool.method_input.id) {
      Report(At(pool.at)["methodInput"], "the pool ", Quote(pool.name), " has ",
             Count(names.size(), "method"), ", and no \"methodInput\" to choose between them")
          .Help("add an input with \"options\": ", options, ", and name it in \"methodInput\"");
      return false;
    }
    Input& input = framework_.inputs[pool.method_input.id];
    const auto offered = [&](std::string_view name) {
      return std::ranges::count(input.options, Value::String(name)) > 0;
    };
    if (input.broken) return false;
    if (input.options.size() == names.size() && std::ranges::all_of(names, offered)) return true;
    Diagnostic& wrong = Report(pool.method_input.at, "the options of ", Quote(input.name),
                               " must be exactly the pool's methods, ", QuotedList(names, "and"))
                            .Note(At(input.at).Key(), "it takes ", DescribeAllowed(input));
    if (!input.options.empty()) {
      wrong.Offer(Cat("Write ", options), Safety::kGuess,
                  {.site = At(input.at)["options"], .text = options});
    }
    input.open_ended = true;
    return false;
  }

  Framework& framework_;
  Diagnostics& diagnostics_;
  std::vector<Origin> first_uses_;  // For each input, where a pool first lists it.
};

}  // namespace

void CheckPools(PassContext& context) {
  for (Framework& framework : context.program.frameworks) {
    PoolDeclarations declarations(framework, context.diagnostics);
    for (Pool& pool : framework.pools) declarations.Check(pool);
  }
}

}  // namespace fabled
