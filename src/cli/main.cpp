#include <iostream>

#include "cli/run.hpp"
#include "host/native.hpp"

int main(int argc, char** argv) {
  using namespace buildcheck;
  const Console console{std::cout, std::cerr, terminal_width(Stream::out), terminal_width(Stream::err)};
  return run_cli(Words(argv + std::min(argc, 1), argv + argc), make_native_host, console);
}
