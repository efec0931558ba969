// The program that compiler.works builds and runs. It meets the faults that the stream headers would, in less time.
// The C headers and the thread layer are where libstdc++ and a foreign C library clash. By the symbol, the streams
// demand since GCC 13.2 that the library which is loaded is as new as its headers.
#include <vector>
#include <cctype>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <cwctype>
#ifdef __GLIBCXX__
#include <ext/atomicity.h>
#if _GLIBCXX_RELEASE >= 13 && __GLIBCXX__ > 20230428 && defined(_GLIBCXX_SYMVER_GNU) && defined(__ELF__)
__asm__(".globl _ZSt21ios_base_library_initv");
#endif
#endif
int main() {
  std::vector<int> numbers(3, 14);
  int sum = 0;
  for (int number : numbers) sum += number;
  return std::printf("%d", sum) < 0;
}
