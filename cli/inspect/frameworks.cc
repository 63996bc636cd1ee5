#include "cli/inspect/inspect.h"
#include "ir/framework/framework.h"
#include "runtime/creation/input_fit.h"

namespace fabled {
namespace {

void WriteInputs(const Table<Input>& inputs, JsonWriter& json) {
  json.BeginObject();
  for (const Input& input : inputs) {
    json.Key(input.name).BeginObject();
    json.Key("label").String(input.label).Key("type").String(WordOf(input.type));
    if (!input.options.empty()) {
      json.Key("options").BeginList();
      for (const Value& option : input.options) json.Scalar(option);
      json.EndList();
    }
    if (input.min) json.Key("min").Number(*input.min);
    if (input.max) json.Key("max").Number(*input.max);
    if (input.integer) json.Key("integer").Boolean(true);
    if (!input.default_value.is_none()) json.Key("defaultValue").Scalar(input.default_value);
    if (input.rolled()) json.Key("roll").String(input.roll.text);
    json.EndObject();
  }
  json.EndObject();
}

void WritePresets(const Framework& framework, JsonWriter& json) {
  json.BeginObject();
  for (const Id<Preset> id : framework.presets.ids()) {
    const Preset& preset = framework.presets[id];
    const std::span<const Value> arguments = framework.ArgumentsOf(id);
    json.Key(preset.id).BeginObject().Key("name").String(preset.name);
    json.Key("parameters").BeginObject();
    for (const Id<Input> input : framework.inputs.ids()) {
      json.Key(framework.inputs[input].name).Scalar(arguments[input.index]);
    }
    json.EndObject().EndObject();
  }
  json.EndObject();
}

void WriteFramework(const Framework& framework, JsonWriter& json) {
  json.BeginObject().Key("name").String(framework.name);
  json.Key("elementType").String(framework.element_type).Key("file").String(framework.path);
  WriteInputs(framework.inputs, json.Key("inputs"));
  json.Key("fields").BeginObject();
  for (const Field& field : framework.fields) json.Key(field.name).String(WordOf(field.type));
  json.EndObject().Key("actions").BeginObject();
  for (const ElementAction& action : framework.actions) {
    json.Key(action.name).BeginObject().Key("label").String(action.label);
    WriteInputs(action.inputs, json.Key("inputs"));
    json.EndObject();
  }
  json.EndObject();
  WritePresets(framework, json.Key("presets"));
  if (!framework.further_parts.empty()) json.Key("furtherParts").Raw(framework.further_parts.text);
  json.EndObject();
}

// A heading, and a line for each row. Nothing if there is no row.
template <typename Row, typename Line>
void AppendRows(std::string& out, std::string_view heading, const Table<Row>& rows, Line line) {
  constexpr size_t kMostShown = 40;
  if (!rows.empty()) Append(out, "  ", heading, "\n");
  for (size_t i = 0; i < rows.size() && i < kMostShown; ++i) {
    Append(out, "    ", Visible(line(rows.rows()[i])), "\n");
  }
  if (rows.size() > kMostShown) {
    Append(out, "    and ", rows.size() - kMostShown, " more; --format json lists them all\n");
  }
}

std::string InputLine(const Input& input) {
  const Value& fallback = input.default_value;
  return Cat(input.name, ": ", DescribeAllowed(input),
             fallback.is_none() ? "" : Cat("; by default ", Describe(fallback)));
}

std::string FieldLine(const Field& field) {
  std::string_view source;
  if (field.ledger) source = " (ledger function)";
  if (field.modifier) source = " (modifier)";
  return Cat(field.name, ": ", WordOf(field.type), source);
}

std::string PoolLine(const Pool& pool) {
  std::vector<std::string> inputs;
  std::vector<std::string> methods;
  for (const Ref<Input>& input : pool.inputs) inputs.emplace_back(input.name);
  for (const PoolMethod& method : pool.methods) methods.emplace_back(WordOf(method.kind));
  return Cat(pool.name, ": ", ListOf(inputs), ", by ", ListOf(methods, "or"));
}

std::string ListLine(const EntryList& list) {
  return Cat(list.name, ": ", list.max ? Cat("up to ", *list.max, " of ") : "", list.of.name,
             list.effects ? ", with effects" : "");
}

std::string ActionLine(const ElementAction& action) {
  std::vector<std::string> asked;
  for (const ActionChoice& choice : action.choices) asked.emplace_back(choice.name);
  for (const Input& input : action.inputs) {
    asked.push_back(Cat(input.name, input.rolled() ? Cat(" (", input.roll.text, ")") : ""));
  }
  return Cat(action.name, asked.empty() ? "" : ": ", ListOf(asked));
}

}  // namespace

void WriteFrameworks(const Program& program, JsonWriter& json) {
  json.BeginObject();
  for (const Framework& framework : program.frameworks) {
    WriteFramework(framework, json.Key(framework.id));
  }
  json.EndObject();
}

std::string FrameworksAsText(const Program& program) {
  std::string out;
  for (const Framework& framework : program.frameworks) {
    Append(out, "\nframework ", Visible(framework.id), ": ", Visible(framework.name), " (",
           Visible(framework.element_type), ")\n");
    AppendRows(out, "inputs", framework.inputs, InputLine);
    AppendRows(out, "pools", framework.pools, PoolLine);
    AppendRows(out, "fields", framework.fields, FieldLine);
    AppendRows(out, "lists", framework.lists, ListLine);
    AppendRows(out, "children", framework.children,
               [](const ChildElement& child) { return Cat(child.name, ": ", child.of.name); });
    AppendRows(out, "actions", framework.actions, ActionLine);
    AppendRows(out, "frames", framework.frames, [](const FrameListing& listing) {
      return Cat(listing.id, listing.is_default ? " (default)" : "");
    });
    AppendRows(out, "presets", framework.presets,
               [](const Preset& preset) { return Cat(preset.id, ": ", preset.name); });
  }
  return out;
}

}  // namespace fabled
