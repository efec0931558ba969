#include "cli/run.hpp"
#include "host/native.hpp"

int main(int argc, char** argv) {
  using namespace buildcheck;
  const Console console{standard_stream(Stream::out), standard_stream(Stream::err),
                        terminal_width(Stream::out), terminal_width(Stream::err)};
  return run_cli(program_arguments(argc, argv), make_native_host, console);
}
