#include "runtime/rule_worker/natives.h"

#include <js/Array.h>
#include <js/CharacterEncoding.h>
#include <js/CompilationAndEvaluation.h>
#include <js/Exception.h>
#include <js/SourceText.h>
#include <js/Stack.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>

#include "runtime/rule_worker/limits.h"
#include "runtime/rules/wire.h"

namespace fabled {
namespace {

constexpr uint32_t kMostFrames = 64;

// Which row of a batch is running.
size_t current_row = 0;

void Send(WireMessage& message) {
  for (std::string_view bytes = message.Finish(); !bytes.empty();) {
    const ssize_t count = send(STDIN_FILENO, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) _exit(0);
    bytes.remove_prefix(count);
  }
}

// Valid until the next call. fabledc sends nothing more before it has an answer.
std::string_view Receive() {
  constexpr size_t kHeader = WireMessage::kHeaderSize;
  static std::string buffer(size_t{64} << 10, '\0');
  size_t have = 0;
  uint32_t size = 0;
  while (have < kHeader + size) {
    const ssize_t count = read(STDIN_FILENO, buffer.data() + have, buffer.size() - have);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) _exit(0);
    have += count;
    if (have >= kHeader) std::memcpy(&size, buffer.data(), kHeader);
    if (buffer.size() < kHeader + size) buffer.resize(kHeader + size);
  }
  NoteProgress();
  return std::string_view(buffer).substr(kHeader, size);
}

// Valid until the next call.
std::string_view Utf8Of(JSContext* context, JSString* string) {
  static std::string buffer;
  const size_t most = JS_GetStringLength(string) * 3;
  if (most > kLargestRuleOutput) _exit(kWorkerOutOfMemory);
  if (buffer.size() < most) buffer.resize(most);
  const auto sizes = JS_EncodeStringToUTF8BufferPartial(context, string, {buffer.data(), most});
  if (!sizes) _exit(kWorkerOutOfMemory);
  return {buffer.data(), mozilla::Get<1>(*sizes)};
}

JS::Value ToScript(JSContext* context, const Value& value) {
  if (value.is_boolean()) return JS::BooleanValue(value.boolean());
  if (value.is_number()) return JS::NumberValue(JS::CanonicalizeNaN(value.number()));
  if (!value.is_string()) return JS::UndefinedValue();
  const std::string_view text = value.text();
  JSString* string = JS_NewStringCopyUTF8N(context, JS::UTF8Chars(text.data(), text.size()));
  // Only a forged bundle holds invalid UTF-8.
  if (string == nullptr) JS_ClearPendingException(context);
  return string != nullptr ? JS::StringValue(string) : JS_GetEmptyStringValue(context);
}

Value FromScript(JSContext* context, const JS::Value& value) {
  if (value.isString()) return Value::String(Utf8Of(context, value.toString()));
  if (value.isNumber()) return Value::Number(value.toNumber());
  return value.isBoolean() ? Value::Boolean(value.toBoolean()) : Value();
}

// A line for each frame, which ends in `@script:line:column`.
JS::Value TextOfStack(JSContext* context, JS::HandleObject stack) {
  JS::RootedString text(context);
  if (stack != nullptr && JS::BuildStackString(context, nullptr, stack, &text)) {
    return JS::StringValue(text);
  }
  JS_ClearPendingException(context);
  return JS_GetEmptyStringValue(context);
}

JS::Value CurrentStack(JSContext* context) {
  JS::RootedObject stack(context);
  JS::CaptureCurrentStack(context, &stack, JS::StackCapture(JS::MaxFrames(kMostFrames)));
  return TextOfStack(context, stack);
}

bool Exchange(JSContext* context, unsigned count, JS::Value* slots) {
  const JS::CallArgs call = JS::CallArgsFromVp(count, slots);
  const JS::RootedObject outgoing(context, &call[0].toObject());
  uint32_t length = 0;
  if (!JS::GetArrayLength(context, outgoing, &length)) _exit(kWorkerOutOfMemory);
  WireMessage message;
  JS::RootedValue item(context);
  for (uint32_t i = 0; i < length; ++i) {
    if (!JS_GetElement(context, outgoing, i, &item)) _exit(kWorkerOutOfMemory);
    message.Add(FromScript(context, item));
  }
  if (length > 0) Send(message);

  JS::RootedValueVector incoming(context);
  for (WireReader reader(Receive()); !reader.done();) {
    if (!incoming.append(ToScript(context, reader.Next()))) _exit(kWorkerOutOfMemory);
  }
  JSObject* list = JS::NewArrayObject(context, incoming);
  if (list == nullptr) _exit(kWorkerOutOfMemory);
  call.rval().setObject(*list);
  return true;
}

bool Attempt(JSContext* context, unsigned count, JS::Value* slots) {
  const JS::CallArgs call = JS::CallArgsFromVp(count, slots);
  if (call.get(2).isInt32()) current_row = call[2].toInt32();
  JS::RootedValue result(context);
  if (!JS::Call(context, JS::UndefinedHandleValue, call[0], JS::HandleValueArray::empty(),
                &result)) {
    result.setUndefined();
    JS::ExceptionStack thrown(context);
    if (JS_IsExceptionPending(context) && JS::StealPendingExceptionStack(context, &thrown)) {
      JS::RootedValueArray<2> arguments(context);
      arguments[0].set(thrown.exception());
      arguments[1].set(TextOfStack(context, thrown.stack()));
      if (!JS::Call(context, JS::UndefinedHandleValue, call[1], arguments, &result)) return false;
    }
  }
  call.rval().set(result);
  return true;
}

// Failing with no exception unwinds past every `catch` and `finally`.
bool Abort(JSContext* /*context*/, unsigned /*count*/, JS::Value* /*slots*/) { return false; }

bool Stack(JSContext* context, unsigned count, JS::Value* slots) {
  JS::CallArgsFromVp(count, slots).rval().set(CurrentStack(context));
  return true;
}

bool Evaluate(JSContext* context, unsigned count, JS::Value* slots) {
  const JS::CallArgs call = JS::CallArgsFromVp(count, slots);
  const std::string source(Utf8Of(context, call[0].toString()));
  return EvaluateScript(context, "rules", source, call.rval());
}

}  // namespace

JSObject* MakeNatives(JSContext* context) {
  static const std::array<JSFunctionSpec, 6> kFunctions = {
      {JS_FN("exchange", Exchange, 1, 0), JS_FN("attempt", Attempt, 3, 0),
       JS_FN("abort", Abort, 0, 0), JS_FN("stack", Stack, 0, 0), JS_FN("evaluate", Evaluate, 1, 0),
       JS_FS_END}};
  const JS::RootedObject natives(context, JS_NewPlainObject(context));
  const bool made = natives != nullptr && JS_DefineFunctions(context, natives, kFunctions.data());
  return made ? natives.get() : nullptr;
}

bool ReportTick(JSContext* context) {
  NoteProgress();
  WireMessage tick("tick");
  tick.Add(Value::Number(ProcessorSeconds())).Number(current_row);
  Send(tick.Add(FromScript(context, CurrentStack(context))));
  return true;
}

bool EvaluateScript(JSContext* context, const char* name, std::string_view source,
                    JS::MutableHandleValue result) {
  JS::CompileOptions options(context);
  options.setFileAndLine(name, 1).setForceStrictMode();
  JS::SourceText<mozilla::Utf8Unit> text;
  return text.init(context, source.data(), source.size(), JS::SourceOwnership::Borrowed) &&
         JS::Evaluate(context, options, text, result);
}

}  // namespace fabled
