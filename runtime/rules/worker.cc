#include "runtime/rules/worker.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "ir/base/text.h"
#include "runtime/rules/wire.h"

namespace fabled {

absl::StatusOr<std::unique_ptr<RuleWorker>> RuleWorker::Start() {
  const std::string program = FindHelperProgram(kRuleWorkerName);
  if (program.empty()) {
    return absl::NotFoundError(
        Cat(kRuleWorkerName, " is neither beside fabledc nor in ../libexec/fabled/"));
  }
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return absl::UnavailableError("no socket can be opened to it");
  }
  auto worker = std::make_unique<RuleWorker>();
  worker->socket_ = UniqueDescriptor(ends[0]);
  const UniqueDescriptor theirs(ends[1]);
  // A running worker speaks at every tick, so only one that has been suspended is quiet so long.
  constexpr timeval kPatience = {30, 0};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    setsockopt(ends[0], SOL_SOCKET, option, &kPatience, sizeof kPatience);
  }
  std::vector<std::string> environment;
  if (const char* libraries = std::getenv("LD_LIBRARY_PATH")) {
    environment.push_back(Cat("LD_LIBRARY_PATH=", libraries));
  }
  absl::StatusOr<ChildProcess> process = ChildProcess::Start({.arguments = {program},
                                                              .folder = "/",
                                                              .environment = environment,
                                                              .input = theirs.get(),
                                                              .own_group = true});
  if (!process.ok()) return process.status();
  worker->process_ = *std::move(process);
  return worker;
}

void RuleWorker::Send(std::string_view message) const {
  while (!message.empty()) {
    const ssize_t count = send(socket_.get(), message.data(), message.size(), MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return;
    message.remove_prefix(count);
  }
}

bool RuleWorker::Fill(size_t size) {
  std::array<char, 65536> buffer;
  while (received_.size() < size) {
    const ssize_t count = read(socket_.get(), buffer.data(), buffer.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0 && errno == EAGAIN) silence_ = Silence::kTooLong;
    if (count <= 0) return false;
    received_.append(buffer.data(), count);
  }
  return true;
}

std::optional<std::string> RuleWorker::Receive() {
  constexpr size_t kHeader = WireMessage::kHeaderSize;
  if (!Fill(kHeader)) return std::nullopt;
  uint32_t size = 0;
  std::memcpy(&size, received_.data(), kHeader);
  if (size > kLargestRuleOutput) silence_ = Silence::kTooLarge;
  if (size > kLargestRuleOutput || !Fill(kHeader + size)) return std::nullopt;
  std::string message = received_.substr(kHeader, size);
  received_.erase(0, kHeader + size);
  return message;
}

bool RuleWorker::IsAlive() const {
  pollfd hangup = {socket_.get(), 0, 0};
  return poll(&hangup, 1, 0) <= 0;
}

ProcessEnd RuleWorker::Stop() {
  process_.Kill();
  return process_.Wait();
}

absl::Status RuleWorkerPool::Warm(size_t count) {
  const std::lock_guard lock(mutex_);
  while (idle_.size() < count) {
    absl::StatusOr<std::unique_ptr<RuleWorker>> worker = RuleWorker::Start();
    if (!worker.ok()) return worker.status();
    idle_.push_back(*std::move(worker));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<RuleWorker>> RuleWorkerPool::Take() {
  for (const std::lock_guard lock(mutex_); !idle_.empty();) {
    std::unique_ptr<RuleWorker> worker = std::move(idle_.back());
    idle_.pop_back();
    // One that never ran is handed out dead or alive, so that its failure to start is reported.
    if (worker->loaded == nullptr || worker->IsAlive()) return worker;
  }
  return RuleWorker::Start();
}

void RuleWorkerPool::Return(std::unique_ptr<RuleWorker> worker) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(worker));
}

}  // namespace fabled
