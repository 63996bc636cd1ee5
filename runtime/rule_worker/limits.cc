#include "runtime/rule_worker/limits.h"

#include <js/Interrupt.h>
#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <ctime>

#include "runtime/rules/wire.h"

namespace fabled {
namespace {

std::atomic<int> ticks_without_progress = 0;

void Lower(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, most);
  setrlimit(resource, &limit);
}

void* Watch(void* context) {
  constexpr timespec kTick = {0, kRuleTickMilliseconds * 1'000'000L};
  for (;;) {
    // The processor's clock stands still in an idle worker, and is fair on a busy machine.
    if (clock_nanosleep(CLOCK_PROCESS_CPUTIME_ID, 0, &kTick, nullptr) != 0) {
      nanosleep(&kTick, nullptr);
    }
    pollfd parent = {STDIN_FILENO, 0, 0};
    if (poll(&parent, 1, 0) > 0) _exit(0);
    if (++ticks_without_progress > kRuleSeconds * 1000 / kRuleTickMilliseconds) {
      _exit(kWorkerOutOfTime);
    }
    JS_RequestInterruptCallback(static_cast<JSContext*>(context));
  }
}

}  // namespace

void LimitMemory() { Lower(RLIMIT_DATA, kRuleMemory); }

void GiveUpFiles() {
  Lower(RLIMIT_NOFILE, STDERR_FILENO + 1);
  Lower(RLIMIT_FSIZE, 0);
  Lower(RLIMIT_CORE, 0);
  Lower(RLIMIT_NPROC, 0);
}

void StartWatchdog(JSContext* context) {
  constexpr size_t kStackSize = size_t{256} << 10;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, Watch, context) != 0) _exit(kWorkerCannotStart);
  pthread_attr_destroy(&attributes);
}

void NoteProgress() { ticks_without_progress.store(0, std::memory_order_relaxed); }

double ProcessorSeconds() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

}  // namespace fabled
