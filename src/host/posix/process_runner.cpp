#include "host/posix/process_runner.hpp"

#include <fcntl.h>
#include <sys/wait.h>

// Boost.Process 1.81 forgets these two where it takes the standard library's paths.
#include <boost/optional.hpp>
#include <boost/type_traits/is_convertible.hpp>
//
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/process/v2/posix/vfork_launcher.hpp>
#include <boost/process/v2/process.hpp>
#include <csignal>
#include <future>
#include <set>
#include <thread>

#include "host/posix/descriptor.hpp"
#include "host/posix/file_watch.hpp"

namespace buildcheck {
namespace {

namespace asio = boost::asio;
namespace process = boost::process::v2;
using boost::system::error_code;

bool is_ignored(int signal) {
  struct sigaction current {};
  ::sigaction(signal, nullptr, &current);
  return current.sa_handler == SIG_IGN;
}

/// Boost.Process has no process groups. The hooks are templates because their parameters vary with its
/// version.
struct ChildSetup {
  std::array<int, 3> standard_streams;
  const char* folder;
  const char* const* environment;

  template <class Launcher, class... Rest>
  error_code on_setup(Launcher& launcher, const Rest&... /*unused*/) const {
    launcher.env = environment;
    return {};
  }

  template <class... Any>
  error_code on_exec_setup(const Any&... /*unused*/) const {
    bool ready = ::setpgid(0, 0) == 0 && ::chdir(folder) == 0;
    for (int stream = 0; stream < 3; ++stream)
      ready = ready && ::dup2(standard_streams.at(stream), stream) >= 0;
    return ready ? error_code() : error_code(errno, boost::system::system_category());
  }

  // Boost would call exit(), which runs the parent's exit handlers in the memory that the two share.
  template <class... Any>
  void on_exec_error(const Any&... /*unused*/) const {
    ::_exit(EXIT_FAILURE);
  }
};

/// One running program. All of it happens on the loop's thread, or while that waits.
class Job : public std::enable_shared_from_this<Job> {
 public:
  Job(asio::io_context& context, std::set<pid_t>& groups, ProcessSpec spec)
      : groups_(groups),
        spec_(std::move(spec)),
        timer_(context),
        out_{asio::readable_pipe(context)},
        err_{asio::readable_pipe(context)} {}

  std::future<Result<RunOutput>> answer() { return answer_.get_future(); }

  void start() {
    try {
      if (spec_.uses == nullptr) launch();
      if (spec_.uses != nullptr) watch_.emplace(*spec_.uses).start([this] { launch(); });
    } catch (const boost::system::system_error& error) {
      finish(not_started(error.code()));
      return;
    }
    read(out_);
    read(err_);
    wait_for_exit();
    after(spec_.timeout, [this] { finish(spec_.timed_out()); });
  }

 private:
  struct Capture {
    asio::readable_pipe pipe;
    std::string text;
    std::array<char, 16384> buffer;
  };

  const std::string& program() const { return spec_.command.front(); }

  Failure not_started(const error_code& error) const {
    if (error.value() == ENOENT && ::access(program().c_str(), F_OK) == 0) {
      return {Cause::broken, say("{} could not be started: its interpreter or loader is missing", program())};
    }
    // Running out of processes or descriptors says nothing about the program.
    const bool is_its_fault = has(std::array{ENOENT, EACCES, ENOEXEC, ELOOP, ENOTDIR}, error.value());
    return {is_its_fault ? Cause::broken : Cause::unreadable,
            say("{} could not be started: {}", program(), error.message())};
  }

  /// Returns the end that the child writes to.
  static int open_pipe(Capture& capture) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
      throw boost::system::system_error(errno, boost::system::system_category());
    capture.pipe.assign(ends[0]);
    return ends[1];
  }

  void launch() {
    const Descriptor input(
        ::open(spec_.input_file.empty() ? "/dev/null" : spec_.input_file.c_str(), O_RDONLY | O_CLOEXEC));
    const Descriptor out(open_pipe(out_));
    const Descriptor err(open_pipe(err_));
    std::vector<const char*> environment;
    for (const auto& entry : spec_.environment) environment.push_back(entry.c_str());
    environment.push_back(nullptr);
    const ChildSetup setup{
        {input.number(), out.number(), err.number()}, spec_.folder.c_str(), environment.data()};
    const Words arguments(spec_.command.begin() + 1, spec_.command.end());
    // Boost allocates in the child, which after a plain fork() hangs if another thread held the allocator's
    // lock. It also rebuilds its context there, so it gets an empty one rather than the loop's.
    asio::io_context empty_context;
    auto launched =
        process::posix::vfork_launcher()(empty_context.get_executor(), program(), arguments, setup);
    group_ = launched.id();
    child_.emplace(timer_.get_executor(), group_);
    launched.detach();
    groups_.insert(group_);
  }

  void read(Capture& capture) {
    capture.pipe.async_read_some(
        asio::buffer(capture.buffer),
        [this, self = shared_from_this(), &capture](const error_code& error, std::size_t size) {
          capture.text.append(capture.buffer.data(), size);
          if (capture.text.size() > largest_output) {
            finish(spec_.printed_too_much());
          } else if (!error) {
            read(capture);
          } else if (--open_pipes_ == 0 && status_) {
            finish(output());
          }
        });
  }

  void wait_for_exit() {
    child_->async_wait([this, self = shared_from_this()](const error_code& error, int /*exit_code*/) {
      if (finished_) return;
      if (error)
        return finish(Failure{Cause::unreadable, say("{} was lost: {}", program(), error.message())});
      status_ = child_->native_exit_code();
      if (open_pipes_ == 0) return finish(output());
      after(output_grace, [this] { finish(output()); });
    });
  }

  template <class Action>
  void after(std::chrono::milliseconds delay, Action action) {
    timer_.expires_after(delay);
    timer_.async_wait([self = shared_from_this(), action](const error_code& cancelled) {
      if (!cancelled) action();
    });
  }

  RunOutput output() const {
    return {.exit_code = WIFEXITED(*status_) ? WEXITSTATUS(*status_) : 0,
            .signal = WIFSIGNALED(*status_) ? WTERMSIG(*status_) : 0,
            .out = out_.text,
            .err = err_.text};
  }

  void finish(Result<RunOutput> result) {
    if (std::exchange(finished_, true)) return;
    if (groups_.erase(group_) > 0) ::kill(-group_, SIGKILL);
    error_code ignored;
    for (Capture* capture : {&out_, &err_}) ignored = capture->pipe.close(ignored);
    timer_.cancel();
    watch_.reset();
    answer_.set_value(std::move(result));
  }

  std::set<pid_t>& groups_;
  ProcessSpec spec_;
  asio::steady_timer timer_;
  Capture out_;
  Capture err_;
  std::optional<process::process> child_;
  std::optional<FileWatch> watch_;
  pid_t group_ = 0;
  std::optional<int> status_;
  int open_pipes_ = 2;
  bool finished_ = false;
  std::promise<Result<RunOutput>> answer_;
};

}  // namespace

/// A single thread starts and waits for all programs, so `groups` needs no lock.
struct ProcessRunner::Loop {
  std::set<pid_t> groups;
  asio::io_context context;
  asio::signal_set interrupts{context};
  std::thread thread;
};

ProcessRunner::ProcessRunner(std::function<void()> clean_up) : loop_(std::make_unique<Loop>()) {
  // If whoever started us ignores SIGCHLD, exit codes are lost. A handler stays: another runner waits on it.
  if (is_ignored(SIGCHLD)) std::signal(SIGCHLD, SIG_DFL);
  // If it blocks that, no program is seen to end. Our threads and programs inherit the empty mask.
  sigset_t none{};
  ::sigemptyset(&none);
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
  // Past `ulimit -f`, a write is to fail and not to kill. Unlike SIG_IGN, a handler is not inherited.
  std::signal(SIGXFSZ, [](int /*signal*/) {});
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGHUP}) {
    // Under nohup, SIGHUP must stay ignored.
    if (signal != SIGHUP || !is_ignored(signal)) loop_->interrupts.add(signal);
  }
  loop_->interrupts.async_wait(
      [this, clean_up = std::move(clean_up)](const error_code& cancelled, int signal) {
        if (cancelled) return;
        for (const pid_t group : loop_->groups) ::kill(-group, SIGKILL);
        clean_up();
        std::signal(signal, SIG_DFL);
        std::raise(signal);
        // The first process of a container survives a signal that it sends itself.
        ::_exit(128 + signal);
      });
  loop_->thread = std::thread([this] { loop_->context.run(); });
}

ProcessRunner::~ProcessRunner() {
  loop_->context.stop();
  loop_->thread.join();
}

Result<RunOutput> ProcessRunner::run(const ProcessSpec& spec) {
  std::promise<std::future<Result<RunOutput>>> started;
  auto answer = started.get_future();
  asio::post(loop_->context, [this, spec, started = std::move(started)]() mutable {
    const auto job = std::make_shared<Job>(loop_->context, loop_->groups, spec);
    started.set_value(job->answer());
    job->start();
  });
  return answer.get().get();
}

}  // namespace buildcheck
