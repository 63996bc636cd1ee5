#include "cli/run_guarded.h"

#include <unistd.h>

#include <csignal>
#include <new>

#include "cli/command.h"
#include "ir/base/id.h"
#include "ir/base/text.h"

namespace fabled {
namespace {

// Every file is replaced in one step, and workers die with us, so there is nothing to undo.
void OnInterrupt(int signal) {
  constexpr int kShellSignalBase = 128;
  constexpr std::string_view kMessage = "\nfabledc: interrupted\n";
  [[maybe_unused]] const ssize_t ignored = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(kShellSignalBase + signal);
}

int Fail(int status, std::string_view message) {
  PrintError(Cat("fabledc: error: ", message, message.ends_with('\n') ? "" : "\n"));
  return status;
}

}  // namespace

int RunGuarded(llvm::function_ref<int()> work) {
  // A closed pipe and a file size limit then show as failed writes.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGINT, OnInterrupt);
  try {
    return work();
  } catch (const UsageError& error) {
    return Fail(kExitUsage, error.what());
  } catch (const BrokenProgram& error) {
    return Fail(kExitContent, Cat("the bundle is damaged: ", error.what()));
  } catch (const std::bad_alloc&) {
    return Fail(kExitUsage, "out of memory");
  } catch (const std::exception& error) {
    return Fail(kExitUsage, Cat("could not go on: ", Visible(error.what())));
  }
}

}  // namespace fabled
