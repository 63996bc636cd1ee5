#include <algorithm>

#include "passes/framework/framework_passes.h"
#include "passes/framework/holders.h"

namespace fabled {
namespace {

// What the holders of one framework call for.
struct EffectChoices {
  std::vector<Value> targets = {Value::String(kNoEffect)};
  ModifierRange amount;
  bool complete = true;
};

// For each framework, whether a list that has been reported may have been meant to hold it.
std::vector<bool> FindDoubtfulHoldings(const Program& program, const Scope<Framework>& ids) {
  std::vector<bool> doubtful(program.frameworks.size());
  bool all = program.HasBroken(FileKind::kFramework);
  for (const Framework& holder : program.frameworks) {
    all |= !holder.known.lists;
    if (holder.id.empty() || holder.repeated) {
      doubtful[program.frameworks.IdOf(holder).index] = true;
    }
    for (const EntryList& list : holder.lists) {
      if (!list.effects_unknown && (list.of.id || !list.effects)) continue;
      const Id<Framework> meant = list.of.id ? list.of.id : ids.Find(ids.Nearest(list.of.name));
      all |= !meant;
      if (meant) doubtful[meant.index] = true;
    }
  }
  return all ? std::vector<bool>(doubtful.size(), true) : doubtful;
}

EffectChoices GatherChoices(const std::vector<const Framework*>& holders) {
  EffectChoices choices;
  NameSet seen;
  for (const Framework* holder : holders) {
    choices.complete &= holder->known.modifiers;
    for (const Modifier& modifier : holder->modifiers) {
      choices.complete &= !modifier.broken;
      if (modifier.broken) continue;
      if (seen.insert(modifier.label).second) {
        choices.targets.push_back(Value::String(modifier.label));
      }
      choices.amount.min = std::min(choices.amount.min, modifier.each.min);
      choices.amount.max = std::max(choices.amount.max, modifier.each.max);
    }
  }
  return choices;
}

void RefuseDeclaredKeys(const Input& input, const Ref<Input>& use, std::string_view role,
                        Diagnostics& diagnostics) {
  std::vector<std::string_view> keys;
  if (!input.options.empty()) keys.emplace_back("options");
  if (input.min) keys.emplace_back("min");
  if (input.max) keys.emplace_back("max");
  if (keys.empty()) return;
  Fix fix = {Cat("Remove ", QuotedList(keys, "and"))};
  for (const std::string_view key : keys) {
    fix.edits.push_back({.kind = Edit::Kind::kRemove, .site = At(input.at)[key]});
  }
  diagnostics
      .Report(Code::kEffectInputDeclared, At(input.at)[keys.front()].Key(), Quote(input.name),
              " is an effect's ", role, ", so it cannot have ", QuotedList(keys))
      .Note(use.at, "it is made the ", role, " here")
      .Help("its options or range are filled in from the modifiers of the frameworks that hold it")
      .fixes.push_back(std::move(fix));
}

class EffectFiller {
 public:
  EffectFiller(Framework& framework, EffectChoices choices, Diagnostics& diagnostics)
      : framework_(framework),
        choices_(std::move(choices)),
        diagnostics_(diagnostics),
        filled_(framework.inputs.size()) {}

  void Fill(const ElementEffect& effect) {
    if (Input* target = Claim(effect.target, "target", ValueType::kString)) {
      target->options = choices_.targets;
      if (target->default_value.is_none()) target->default_value = Value::String(kNoEffect);
    }
    if (Input* amount = Claim(effect.amount, "amount", ValueType::kNumber)) {
      amount->min = choices_.amount.min;
      amount->max = choices_.amount.max;
      if (amount->default_value.is_none()) amount->default_value = Value::Number(0);
    }
  }

 private:
  // The input, cleared, if it is still to be filled in.
  Input* Claim(const Ref<Input>& use, std::string_view role, ValueType type) {
    if (!use.id || framework_.inputs[use.id].broken) return nullptr;
    Input& input = framework_.inputs[use.id];
    if (input.type != type) {
      diagnostics_
          .Report(Code::kInputInvalid, use.at, "an effect's ", role, " is a ", WordOf(type),
                  ", but the input ", Quote(input.name), " is a ", WordOf(input.type))
          .Note(At(input.at).Key(), "the input is declared here");
      input.broken = true;
    }
    if (input.broken || filled_[use.id.index]) return nullptr;
    filled_[use.id.index] = true;
    RefuseDeclaredKeys(input, use, role, diagnostics_);
    input.options.clear();
    input.min = input.max = std::nullopt;
    input.open_ended |= !choices_.complete;
    return &input;
  }

  Framework& framework_;
  EffectChoices choices_;
  Diagnostics& diagnostics_;
  std::vector<bool> filled_;
};

}  // namespace

void FillInEffects(PassContext& context, const FrameworkNames& names) {
  Table<Framework>& frameworks = context.program.frameworks;
  const auto holders = FindHolders(frameworks);
  const std::vector<bool> doubtful = FindDoubtfulHoldings(context.program, names.frameworks);
  for (const Id<Framework> id : frameworks.ids()) {
    Framework& framework = frameworks[id];
    if (framework.effects.empty()) continue;
    EffectChoices choices = GatherChoices(holders[id.index]);
    choices.complete &= !doubtful[id.index];
    if (holders[id.index].empty() && choices.complete) {
      context.diagnostics
          .Report(Code::kEffectNoHolder, At(framework.at)["effects"].Key(), "the effects of ",
                  QuoteFramework(framework), " change nothing: no framework holds it for them")
          .Help("give a framework with modifiers a list that has \"of\": ",
                QuoteFramework(framework), " and \"effects\": true");
    }
    EffectFiller filler(framework, std::move(choices), context.diagnostics);
    for (const ElementEffect& effect : framework.effects) filler.Fill(effect);
  }
}

}  // namespace fabled
