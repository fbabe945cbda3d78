#include "models/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <mutex>

namespace rc::models {
namespace {

// A signal handler can reach only globals, and can take no lock.
struct Mapping {
  std::atomic<std::uintptr_t> start = 0;  // 0 while the slot is free
  std::atomic<std::size_t> size = 0;
};
std::array<Mapping, 1024> mappings;
struct sigaction earlier_bus_action;
std::uintptr_t page_bytes = 0;

void fill_with_zeros(int number, siginfo_t* fault, void* /*context*/) {
  const auto address = reinterpret_cast<std::uintptr_t>(fault->si_addr);
  for (const Mapping& mapping : mappings) {
    const std::uintptr_t start = mapping.start;
    const std::size_t size = mapping.size;
    if (start == 0 || start != mapping.start || address - start >= size) continue;
    const std::uintptr_t page = address - address % page_bytes;
    if (mmap(reinterpret_cast<void*>(page), start + size - page, PROT_READ,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
      return;
    }
  }
  sigaction(number, &earlier_bus_action, nullptr);
  raise(number);
}

void catch_bus_errors() {
  page_bytes = getpagesize();
  struct sigaction action {};
  action.sa_sigaction = fill_with_zeros;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, &earlier_bus_action);
}

}  // namespace

std::shared_ptr<const void> map_file(const std::filesystem::path& path, std::size_t size) {
  static std::once_flag is_catching;
  std::call_once(is_catching, catch_bus_errors);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return nullptr;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (start == MAP_FAILED) return nullptr;
  for (Mapping& mapping : mappings) {
    std::uintptr_t free = 0;
    if (!mapping.start.compare_exchange_strong(free, reinterpret_cast<std::uintptr_t>(start))) {
      continue;
    }
    mapping.size = size;
    return {start, [&mapping](void* bytes) {
              const std::size_t length = mapping.size.exchange(0);
              mapping.start = 0;
              munmap(bytes, length);
            }};
  }
  munmap(start, size);
  return nullptr;
}

}  // namespace rc::models
