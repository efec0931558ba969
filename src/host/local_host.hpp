#pragma once

#include <chrono>
#include <functional>

#include "buildcheck/host/host.hpp"
#include "host/file_uses.hpp"
#include "host/run_cache.hpp"
#include "host/scratch_space.hpp"

namespace buildcheck {

struct ProcessSpec {
  Words command;
  /// NAME=value.
  Words environment;
  std::string folder;
  /// Empty for no input.
  std::string input_file;
  std::chrono::milliseconds timeout;
  /// If it is set, the files that the program uses are added to it.
  FileUses* uses = nullptr;

  Failure timed_out() const;
  Failure printed_too_much() const;
};

/// How long output may still arrive after a program has exited: a daemon that it left holds the pipe for
/// ever.
inline constexpr std::chrono::milliseconds output_grace{250};

/// What the native hosts of all operating systems share.
class LocalHost : public Host {
 public:
  explicit LocalHost(std::chrono::milliseconds timeout) : timeout_(timeout) {}

  Result<std::string> read(const Path& file) override { return read_up_to(file, largest_file); }
  Result<std::string> read_up_to(const Path& file, std::size_t most_bytes);
  Result<bool> search(const Path& file, const std::string& text) override;
  Result<RunOutput> run(const RunRequest& request) override;
  /// Call it before anything is run.
  void use_cache();

 protected:
  using TakePiece = std::function<bool(std::string_view)>;

  /// Hands `take` a regular file piece by piece, until it returns false.
  virtual std::optional<Failure> read_pieces(const Path& file, const TakePiece& take) = 0;
  /// Blocks until the program has ended, and leaves nothing of it running.
  virtual Result<RunOutput> run_program(const ProcessSpec& spec) = 0;
  void remove_scratch_space() { scratch_.close(); }

 private:
  Result<RunOutput> run_afresh(const RunRequest& request, FileUses* uses = nullptr);
  Result<RunOutput> run_in(const std::string& folder, const RunRequest& request, FileUses* uses);
  Result<RunOutput> run_through_cache(const RunRequest& request);
  Result<bool> search_afresh(const Path& file, const std::string& text);

  std::chrono::milliseconds timeout_;
  ScratchSpace scratch_;
  std::optional<RunCache> cache_;
};

}  // namespace buildcheck
