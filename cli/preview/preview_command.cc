#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "cli/commands.h"
#include "ir/base/process.h"
#include "ir/base/text.h"

namespace fabled {
namespace {

constexpr std::string_view kPreviewProgram = "fabledc-preview";

// The server is a program of its own, since cpp-httplib comes only as a shared library.
int RunPreview(const Invocation& invocation) {
  const auto number = [&](std::string_view flag, int64_t most) {
    const std::optional<int64_t> value = invocation.Whole(flag, 0, most);
    return value ? Cat(*value) : "";
  };
  std::vector<std::string> words = {FindHelperProgram(kPreviewProgram), invocation.Argument(0),
                                    number("--port", UINT16_MAX), number("--seed", kLargestSeed),
                                    Cat(invocation.jobs)};
  if (words[0].empty()) {
    throw UsageError(Cat("cannot find ", kPreviewProgram,
                         ", which belongs beside fabledc or in ../libexec/fabled/"));
  }
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execv(arguments[0], arguments.data());
  throw UsageError(
      Cat("cannot start ", Quote(words[0]), ": ", std::generic_category().message(errno)));
}

}  // namespace

Command PreviewCommand() {
  return {
      .name = "preview",
      .summary = "Play the content in a browser, and reload it when a file is saved",
      .arguments = {{"PATH", "A repo, a world file or a bundle; by default the current folder"}},
      .flags = {{"--port", "N", "The port; 0 picks a free one. By default 7420, if it is free"},
                {"--seed", "S", "Make the rolls repeatable"}},
      .example = "fabledc preview --port 8000",
      .run = RunPreview};
}

}  // namespace fabled
