#include "host/posix/elf_loader.hpp"

#include <elf.h>
#include <fcntl.h>

#include <array>
#include <climits>
#include <cstring>

#include "host/posix/descriptor.hpp"
#include "host/posix/mount_watch.hpp"

namespace buildcheck {

std::optional<std::string> loader_of(const std::string& program) {
  if (!is_responsive(program)) return std::nullopt;
  const Descriptor file(::open(program.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const auto read_at = [&](Elf64_Off offset, void* into, std::size_t size) {
    return ::pread(file.number(), into, size, static_cast<off_t>(offset)) == static_cast<ssize_t>(size);
  };
  Elf64_Ehdr header{};
  if (!read_at(0, &header, sizeof header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_ident[EI_CLASS] != ELFCLASS64)
    return std::nullopt;
  for (Elf64_Half index = 0; index < header.e_phnum; ++index) {
    Elf64_Phdr segment{};
    if (!read_at(header.e_phoff + index * sizeof segment, &segment, sizeof segment)) break;
    if (segment.p_type != PT_INTERP) continue;
    std::array<char, PATH_MAX> path{};
    if (segment.p_filesz < path.size() && read_at(segment.p_offset, path.data(), segment.p_filesz))
      return path.data();
  }
  return std::nullopt;
}

}  // namespace buildcheck
