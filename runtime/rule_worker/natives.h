#pragma once

// The few things that the worker's scripts cannot do in JavaScript. No rule can reach them.

#include <jsapi.h>

#include <string_view>

namespace fabled {

// An object of the functions that script/driver.js describes.
JSObject* MakeNatives(JSContext* context);

// The engine's interrupt callback: tells fabledc where the running rule is.
bool ReportTick(JSContext* context);

bool EvaluateScript(JSContext* context, const char* name, std::string_view source,
                    JS::MutableHandleValue result);

}  // namespace fabled
