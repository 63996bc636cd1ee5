#include "cli/output/json_printer.h"

namespace fabled {
namespace {

void WriteSpan(Span span, Sources& sources, JsonWriter& json) {
  if (!span.file) {
    for (const char* key : {"file", "line", "column", "endLine", "endColumn"}) json.Key(key).Null();
    return;
  }
  const SourceText& text = sources.Text(span.file);
  const Position begin = text.PositionOf(span.begin);
  const Position end = text.PositionOf(span.end);
  json.Key("file").String(sources.Path(span.file));
  json.Key("line").Number(begin.line).Key("column").Number(begin.column);
  json.Key("endLine").Number(end.line).Key("endColumn").Number(end.column);
}

void WriteRepair(const Finding::Repair& repair, Sources& sources, JsonWriter& json) {
  json.BeginObject().Key("title").String(repair.title);
  json.Key("safe").Boolean(repair.safety == Safety::kSafe).Key("edits").BeginList();
  for (const Replacement& replacement : repair.replacements) {
    WriteSpan(replacement.span, sources, json.BeginObject());
    json.Key("text").String(replacement.text).EndObject();
  }
  json.EndList().EndObject();
}

void WriteFinding(const Finding& finding, Sources& sources, JsonWriter& json) {
  json.BeginObject().Key("severity").String(WordOf(finding.severity));
  json.Key("code").String(NameOf(finding.code)).Key("message").String(finding.message);
  WriteSpan(finding.span, sources, json);
  json.Key("pointer").Scalar(finding.pointer ? Value::String(*finding.pointer) : Value());
  if (!finding.detail.empty()) json.Key("detail").String(finding.detail);
  json.Key("help").Strings(finding.helps).Key("notes").BeginList();
  for (const Finding::Note& note : finding.notes) {
    WriteSpan(note.span, sources, json.BeginObject().Key("message").String(note.message));
    json.EndObject();
  }
  json.EndList().Key("fixes").BeginList();
  for (const Finding::Repair& repair : finding.repairs) WriteRepair(repair, sources, json);
  json.EndList().EndObject();
}

}  // namespace

void WriteFindings(Compilation& compilation, JsonWriter& json) {
  json.BeginList();
  for (const Finding& finding : compilation.findings) {
    WriteFinding(finding, compilation.sources, json);
  }
  json.EndList();
}

}  // namespace fabled
