#include "cli/main/parse_arguments.h"
#include "cli/run_guarded.h"

int main(int argc, char** argv) {
  return fabled::RunGuarded([&] {
    const std::vector<fabled::Command> commands = fabled::AllCommands();
    const auto parsed = fabled::ParseArguments({argv + 1, argv + argc}, commands);
    return parsed ? parsed->command->run(parsed->invocation) : fabled::kExitFine;
  });
}
