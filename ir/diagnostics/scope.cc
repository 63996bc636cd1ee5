#include "ir/diagnostics/scope.h"

#include <algorithm>

namespace fabled {

UntypedScope::UntypedScope(std::string noun, std::string owner)
    : noun_(std::move(noun)), owner_(std::move(owner)) {}

bool UntypedScope::DeclareRow(std::string_view name, Declared row, std::string_view key,
                              Diagnostics& diagnostics) {
  if (name.empty()) {
    MarkIncomplete();
    return false;
  }
  const auto [first, added] = rows_.try_emplace(name, row);
  if (added) return true;
  const auto name_site = [&](Origin at) { return key.empty() ? At(at).Key() : At(at)[key]; };
  Diagnostic& repeat = diagnostics.Report(Code::kIdDuplicate, name_site(row.at), "the ", noun_, " ",
                                          Quote(name), " is declared twice");
  if (first->second.at.file) repeat.Note(name_site(first->second.at), "first declared here");
  repeat.Help("rename or remove one of the two");
  return false;
}

std::vector<std::string_view> UntypedScope::Names() const {
  std::vector<std::string_view> names;
  names.reserve(rows_.size());
  for (const auto& [name, row] : rows_) names.push_back(name);
  std::ranges::sort(names);
  return names;
}

std::string_view UntypedScope::Nearest(std::string_view written) const {
  return speller_->Nearest(written, [&] { return Names(); });
}

void UntypedScope::ReportUnknown(std::string_view name, const Site& site,
                                 Diagnostics& diagnostics) const {
  constexpr size_t kFewEnoughToList = 8;
  if (!complete_) return;
  Diagnostic& unknown = diagnostics.Report(Code::kReferenceUnknown, site, "there is no ", noun_,
                                           " ", Quote(name), owner_.empty() ? "" : " in ", owner_);
  const std::string_view near = Nearest(name);
  unknown.Suggest(site, name, near);
  if (!near.empty() || rows_.size() > kFewEnoughToList) return;
  if (rows_.empty()) {
    unknown.Help("no ", noun_, " is declared yet");
  } else {
    unknown.Help(rows_.size() == 1 ? "the only one is " : "choose from ", QuotedList(Names()));
  }
}

}  // namespace fabled
