#pragma once

// What the operating system holds the worker to, whatever the engine does.

struct JSContext;

namespace fabled {

// Before the engine starts.
void LimitMemory();
// From here on the process can open no file or socket, and write no core dump.
void GiveUpFiles();

// Interrupts the engine after each tick of processor time. Ends the process if fabledc has gone, or
// if the engine is stuck where it takes no interrupts.
void StartWatchdog(JSContext* context);
// Tells the watchdog that the engine is not stuck.
void NoteProgress();
double ProcessorSeconds();

}  // namespace fabled
