#include <algorithm>

#include "backend/bundle/value_list.h"
#include "fabled/bundle.h"

namespace fabled::reader {
namespace {

using bundle::kFirstNumberCode;
using bundle::kNoneCode;
using bundle::kTrueCode;

size_t CodeAt(const fb::ValueList& list, size_t position) {
  if (position < flatbuffers::VectorLength(list.byte_codes()))
    return list.byte_codes()->Get(position);
  if (position < flatbuffers::VectorLength(list.short_codes()))
    return list.short_codes()->Get(position);
  return list.int_codes()->Get(position);
}

// The cell of a preset's row in the column whose `name()` is `name`. Only the first columns may
// have cells, since not every field is stored.
template <typename Column>
Scalar Cell(const flatbuffers::Vector<flatbuffers::Offset<Column>>* columns, std::string_view name,
            const fb::ValueList* cells, size_t row, size_t row_count) {
  const size_t width = SizeOf(cells) / row_count;
  for (size_t column = 0; column < width; ++column) {
    if (TextOf(columns->Get(column)->name()) == name) return ScalarAt(cells, row * width + column);
  }
  return {};
}

}  // namespace

std::string_view TextOf(const flatbuffers::String* text) {
  return text != nullptr ? std::string_view(text->c_str(), text->size()) : "";
}

Scalar ScalarOf(const fb::Value* value) {
  switch (value != nullptr ? value->type() : fb::ValueType::None) {
    case fb::ValueType::String:
      return TextOf(value->text());
    case fb::ValueType::Number:
      return value->number();
    case fb::ValueType::Boolean:
      return value->boolean();
    default:
      return {};
  }
}

size_t SizeOf(const fb::ValueList* list) {
  using flatbuffers::VectorLength;
  if (list == nullptr) return 0;
  return std::max({VectorLength(list->byte_codes()), VectorLength(list->short_codes()),
                   VectorLength(list->int_codes())});
}

Scalar ScalarAt(const fb::ValueList* list, size_t position) {
  if (position >= SizeOf(list)) throw std::out_of_range("the list of values is not that long");
  const size_t code = CodeAt(*list, position);
  if (code == kNoneCode) return {};
  if (code < kFirstNumberCode) return code == kTrueCode;
  const size_t number_count = flatbuffers::VectorLength(list->numbers());
  if (code < kFirstNumberCode + number_count) return list->numbers()->Get(code - kFirstNumberCode);
  return TextOf(list->texts()->Get(code - kFirstNumberCode - number_count));
}

std::vector<const fb::StoryEvent*> EventsOn(const fb::Story& story, fb::StoryTriggerKind trigger) {
  const flatbuffers::Vector<uint32_t>* order = story.events_by_trigger();
  if (order == nullptr) return {};
  const auto trigger_of = [&](uint32_t row) {
    const fb::StoryTrigger* when = story.events()->Get(row)->when();
    return when != nullptr ? when->on() : fb::StoryTriggerKind();
  };
  const uint32_t* const end = order->data() + order->size();
  std::vector<const fb::StoryEvent*> events;
  for (const uint32_t* row = std::ranges::lower_bound(order->data(), end, trigger, {}, trigger_of);
       row != end && trigger_of(*row) == trigger; ++row) {
    events.push_back(story.events()->Get(*row));
  }
  return events;
}

std::string_view PresetView::id() const { return TextOf(framework_->presets()->Get(row_)->id()); }
std::string_view PresetView::name() const {
  return TextOf(framework_->presets()->Get(row_)->name());
}

Scalar PresetView::Parameter(std::string_view input) const {
  return Cell(framework_->inputs(), input, framework_->preset_arguments(), row_,
              framework_->presets()->size());
}

Scalar PresetView::Field(std::string_view field) const {
  return Cell(framework_->fields(), field, framework_->preset_fields(), row_,
              framework_->presets()->size());
}

}  // namespace fabled::reader
