#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "cli/commands.h"
#include "cli/lsp/server.h"
#include "cli/lsp/transport.h"

namespace fabled {
namespace {

bool InputWaits(int milliseconds) {
  pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, milliseconds) != 0;
}

int RunLsp(const Invocation& invocation) {
  constexpr int kLookAtDiskMilliseconds = 1000;
  LanguageServer server({.jobs = invocation.jobs, .use_cache = !invocation.Has("--no-cache")},
                        [](std::string_view body) { Print(WithHeader(body)); });
  MessageSplitter splitter;
  std::array<char, size_t{64} * 1024> buffer{};
  for (;;) {
    // Keystrokes that arrive together cost one check.
    if (!InputWaits(0)) server.PublishDiagnostics();
    if (!InputWaits(kLookAtDiskMilliseconds)) {
      server.LookAtDisk();
      continue;
    }
    const ssize_t got = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (got <= 0) break;
    splitter.Feed({buffer.data(), static_cast<size_t>(got)});
    while (std::optional<std::string> message = splitter.Next()) {
      if (!server.Receive(*std::move(message))) return server.exit_status();
    }
  }
  server.PublishDiagnostics();
  return server.exit_status();
}

}  // namespace

Command LspCommand() {
  return {
      .name = "lsp",
      .summary = "Serve an editor, with the Language Server Protocol on standard input and output",
      .flags = {{"--stdio", "", "Accepted for the clients that pass it; there is no other way"}},
      .run = RunLsp};
}

}  // namespace fabled
