#include "frontend/locate/sources.h"

#include "frontend/files/encoding.h"
#include "frontend/locate/json_outline.h"

namespace fabled {
namespace {

bool IsInJson(const Site& site) { return site.origin.file && site.part != Site::Part::kBytes; }

Span BytesOf(const Site& site) {
  return IsInJson(site) ? Span{site.origin.file} : Span{site.origin.file, site.begin, site.end};
}

}  // namespace

Sources::Sources(std::shared_ptr<const FileSystem> files, std::shared_ptr<const SourceTree> tree)
    : files_(std::move(files)), tree_(std::move(tree)) {}
Sources::Sources(Sources&&) noexcept = default;
Sources& Sources::operator=(Sources&&) noexcept = default;
Sources::~Sources() = default;

const SourceText& Sources::Text(FileId file) {
  if (const auto known = texts_.find(file); known != texts_.end()) return known->second;
  std::string text;
  if (!tree()[file].usable || !files_->Read(Path(file), text).ok()) text.clear();
  DecodeText(text);
  return texts_.emplace(file, std::move(text)).first->second;
}

JsonOutline& Sources::Outline(FileId file) {
  std::unique_ptr<JsonOutline>& outline = outlines_[file];
  if (!outline) outline = std::make_unique<JsonOutline>(Text(file), file);
  return *outline;
}

Span Sources::Locate(const Site& site) {
  const auto place = IsInJson(site) ? Outline(site.origin.file).Find(site) : std::nullopt;
  return place ? place->span : BytesOf(site);
}

std::optional<Replacement> Sources::Apply(const Edit& edit) {
  if (IsInJson(edit.site)) return Outline(edit.site.origin.file).Apply(edit);
  if (!edit.site.origin.file) return std::nullopt;
  return Replacement{BytesOf(edit.site), edit.text};
}

Finding Sources::Locate(Diagnostic diagnostic) {
  const Site& site = diagnostic.site;
  Finding finding = {.code = diagnostic.code,
                     .severity = diagnostic.severity,
                     .span = BytesOf(site),
                     .message = std::move(diagnostic.message),
                     .detail = std::move(diagnostic.detail),
                     .helps = std::move(diagnostic.helps)};
  if (auto place = IsInJson(site) ? Outline(site.origin.file).Find(site) : std::nullopt) {
    finding.span = place->span;
    finding.pointer = std::move(place->pointer);
  }
  for (SiteNote& note : diagnostic.notes) {
    finding.notes.push_back({Locate(note.site), std::move(note.message)});
  }
  for (Fix& fix : diagnostic.fixes) {
    Finding::Repair repair = {std::move(fix.title), fix.safety};
    for (const Edit& edit : fix.edits) {
      if (auto replacement = Apply(edit)) repair.replacements.push_back(*std::move(replacement));
    }
    if (repair.replacements.size() == fix.edits.size())
      finding.repairs.push_back(std::move(repair));
  }
  return finding;
}

}  // namespace fabled
