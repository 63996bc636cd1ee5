#include "frontend/progression/page_values.h"
#include "ir/progression/page_format.h"

namespace fabled {
namespace {

// Walks an entry beside its shape, so that what the shape has checked is not reported twice, and a
// name in a map is never taken for a key.
class MentionCollector {
 public:
  MentionCollector(Reader& reader, std::vector<EntryMention>& mentions)
      : reader_(reader), mentions_(mentions) {}

  // `declared` is null where the format says nothing.
  void Visit(Json value, const Shape* declared) {
    if (value.size() == 0) return;
    const Shape* shape = declared == nullptr ? nullptr : PickShape(value, *declared);
    if (shape != nullptr && shape->kind == Shape::Kind::kAny) shape = nullptr;
    if (value.is_list() || (shape != nullptr && shape->kind == Shape::Kind::kMap)) {
      for (const Json item : value) Visit(item, shape ? shape->parts.back().get() : nullptr);
      return;
    }
    if (value["_kind"].text() == "backed") {
      if (shape == nullptr) CheckShape(value, VariableShape(), reader_.diagnostics);
      Mention(value["ref"], EntryRole::kAny);
    }
    for (const Json member : value) VisitMember(member, shape);
  }

 private:
  void VisitMember(Json value, const Shape* object) {
    const std::string_view key = value.key();
    const bool is_link = key == "triggers" || key == "criteria" || key == "modifiers";
    if (!is_link && value.size() == 0) return;
    // It describes a type to Typewriter's editor, and its "modifiers" are hints for that editor.
    if (key == "_genericBlueprint") return;
    const Member* member = object == nullptr ? nullptr : object->FindMember(key);
    if (is_link && member == nullptr) {
      member = EntryLinksShape().FindMember(key);
      CheckShape(value, *member->shape, reader_.diagnostics);
    }
    if (key == "triggers") {
      for (const Json id : value) Mention(id, EntryRole::kTrigger);
    } else if (is_link) {
      const EntryRole role = key == "criteria" ? EntryRole::kFact : EntryRole::kStoredFact;
      for (const Json item : value) Mention(item["fact"], role);
    }
    Visit(value, member == nullptr ? nullptr : member->shape.get());
  }

  void Mention(Json id, EntryRole role) {
    if (!id.text().empty()) mentions_.push_back({reader_.Reference<PageEntry>(id), role});
  }

  Reader& reader_;
  std::vector<EntryMention>& mentions_;
};

}  // namespace

void CollectMentions(Json entry, const Shape& shape, Reader& reader,
                     std::vector<EntryMention>& mentions) {
  MentionCollector(reader, mentions).Visit(entry, &shape);
}

}  // namespace fabled
