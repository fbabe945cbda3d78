#include "gl_driver/preload/random.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "gl_driver/preload/replace.h"
#include "gl_driver/preload/timeline.h"

namespace rc::preload {
namespace {

// SplitMix64's.
constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;
constexpr std::uint64_t scrambled(std::uint64_t z) {
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27) * 0x94D049BB133111EB;
  return z ^ z >> 31;
}

// The main thread has the first sequence, and the others theirs in the order in which they ask. A
// forked child's differ by its place in the family.
constinit std::atomic<std::uint64_t> sequences_given = 0;
constinit std::atomic<std::uint64_t> forks = 0;
constinit std::uint64_t lineage = 0;
[[gnu::tls_model("initial-exec")]] constinit thread_local std::uint64_t generator = 0;

std::uint64_t next_number() {
  if (generator == 0) {
    const std::uint64_t sequence = gettid() == real_process_id() ? 0 : ++sequences_given;
    generator = scrambled(scrambled(setting(Setting::seed) + golden_gamma + lineage) + sequence);
  }
  return scrambled(generator += golden_gamma);
}

[[gnu::constructor]] void prepare_sequences() {
  pthread_atfork([] { ++forks; }, nullptr,
                 [] {
                   lineage = scrambled(lineage + forks);
                   generator = 0;
                 });
}

// A stream reads its descriptor inside the C library, so it needs a function of ours. It still has
// a descriptor, since std::ifstream reads that.
std::FILE* with_our_numbers(std::FILE* file) {
  if (file == nullptr || !is_random_device(fileno(file))) return file;
  const cookie_io_functions_t functions{
      .read = [](void* /*device*/, char* bytes,
                 std::size_t count) { return fill_randomly(bytes, count); },
      .close = [](void* device) { return std::fclose(static_cast<std::FILE*>(device)); }};
  std::FILE* stream = fopencookie(file, "r+", functions);
  if (stream == nullptr) return file;
  stream->_fileno = fileno(file);
  return stream;
}

// These libraries use the program's rand() to name folders, as often as it takes to find a free
// name, and may seed it with the process's id.
bool is_sound_library(const void* caller) {
  static constinit std::array<std::atomic<const void*>, 1021> other_callers{};  // dladdr is slow
  auto& known = other_callers[reinterpret_cast<std::uintptr_t>(caller) % other_callers.size()];
  Dl_info info{};
  if (known != caller && dladdr(caller, &info) != 0) {
    for (const char* name : {"/libpulse", "/libjack.", "/libdb-"}) {
      if (std::strstr(info.dli_fname, name) != nullptr) return true;
    }
  }
  known = caller;
  return false;
}

}  // namespace

ssize_t fill_randomly(void* bytes, std::size_t count) {
  for (std::size_t done = 0; done < count; done += sizeof generator) {
    const std::uint64_t number = next_number();
    std::memcpy(static_cast<char*>(bytes) + done, &number, std::min(sizeof number, count - done));
  }
  return static_cast<ssize_t>(count);
}

bool is_random_device(int descriptor) {
  struct stat file {};
  return fstat(descriptor, &file) == 0 && S_ISCHR(file.st_mode) &&
         (file.st_rdev == makedev(1, 8) || file.st_rdev == makedev(1, 9));
}

REPLACE(std::FILE*, fopen, const char* path, const char* mode) {
  return with_our_numbers(REAL(fopen)(path, mode));
}

REPLACE(std::FILE*, fopen64, const char* path, const char* mode) {
  return with_our_numbers(REAL(fopen64)(path, mode));
}

REPLACE(ssize_t, getrandom, void* bytes, std::size_t count, unsigned /*flags*/) {
  return fill_randomly(bytes, count);
}

REPLACE(int, getentropy, void* bytes, std::size_t count) {
  fill_randomly(bytes, count);
  return 0;
}

REPLACE(void, arc4random_buf, void* bytes, std::size_t count) { fill_randomly(bytes, count); }
REPLACE(std::uint32_t, arc4random) { return next_number(); }
REPLACE(std::uint32_t, arc4random_uniform, std::uint32_t end) {
  return end > 0 ? next_number() % end : 0;
}

REPLACE(int, rand) {
  if (!is_sound_library(__builtin_return_address(0))) return REAL(rand)();
  return static_cast<int>(scrambled(real_time()) % RAND_MAX);
}

REPLACE(void, srand, unsigned seed) {
  if (!is_sound_library(__builtin_return_address(0))) REAL(srand)(seed);
}

// libstdc++'s std::random_device::_M_getval(), which would ask the processor.
REPLACE(unsigned, _ZNSt13random_device9_M_getvalEv) { return next_number(); }

}  // namespace rc::preload
