// A program for the tests of a capture's clocks and random numbers. It prints what it reads.
//
//   timekeeper clocks|waits|spin|threads|random
#include <fcntl.h>
#include <poll.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <future>
#include <random>
#include <string_view>
#include <thread>

#define GL_GLEXT_PROTOTYPES
#include "gl_driver/osmesa/osmesa.h"

namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

long milliseconds_since(Steady::time_point start) { return (Steady::now() - start) / 1ms; }

void print_clocks() {
  timeval day{};
  gettimeofday(&day, nullptr);
  timespec raw{};
  syscall(SYS_clock_gettime, CLOCK_MONOTONIC_RAW, &raw);
  GLint64 timestamp = 0;
  glGetInteger64v(GL_TIMESTAMP, &timestamp);
  std::printf("%ld %ld %ld %ld %ld %ld\n", std::time(nullptr), day.tv_usec / 1000,
              raw.tv_nsec / 1'000'000, std::clock() / 1000, Steady::now().time_since_epoch() / 1ms,
              timestamp / 1'000'000);
}

void wait_in_every_way() {
  const auto print_length = [](const auto& wait) {
    const Steady::time_point start = Steady::now();
    wait();
    std::printf("%ld ", milliseconds_since(start));
  };
  print_length([] { sleep(3600); });
  print_length([] { std::this_thread::sleep_until(std::chrono::system_clock::now() + 1h); });
  print_length([] { poll(nullptr, 0, 3'600'000); });
  print_length([] {
    timeval hour{3600, 0};
    select(0, nullptr, nullptr, nullptr, &hour);
  });
  print_length([] {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable().wait_for(lock, 50ms, [] { return false; });
  });
  print_length([] {
    std::promise<void> promise;
    promise.get_future().wait_for(50ms);
  });
  print_length([] {
    sem_t semaphore;
    sem_init(&semaphore, 0, 0);
    timespec deadline{};
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += 50'000'000;
    sem_timedwait(&semaphore, &deadline);
  });
  const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
  const itimerspec every{{0, 50'000'000}, {0, 50'000'000}};
  timerfd_settime(timer, 0, &every, nullptr);
  print_length([&] {
    std::uint64_t count = 0;
    return read(timer, &count, sizeof count);
  });
  print_length([&] {
    const int set = epoll_create1(0);
    epoll_event event{.events = EPOLLIN};
    epoll_ctl(set, EPOLL_CTL_ADD, timer, &event);
    epoll_wait(set, &event, 1, -1);
  });
}

// One helper ticks every 25 ms and one loads; the main thread then waits for one that sleeps.
void draw_beside_helpers() {
  const Steady::time_point start = Steady::now();
  std::atomic<int> ticks = 0;
  std::atomic<bool> is_loaded = false;
  std::thread ticker([&] {
    for (; ticks < 3; ++ticks) std::this_thread::sleep_until(start + 25ms * (ticks + 1));
  });
  std::thread loader([&] {
    for (int i = 0; i < 500'000; ++i) Steady::now();
    is_loaded = true;
  });
  for (int frame = 0; frame < 4; ++frame) {
    glFinish();
    std::printf("%ld:%d:%d ", milliseconds_since(start), ticks.load(), is_loaded ? 1 : 0);
  }
  ticker.join();
  loader.join();
  std::thread([] { std::this_thread::sleep_for(20ms); }).join();
  std::printf("%ld", milliseconds_since(start));
}

void print_random_numbers() {
  std::array<unsigned, 7> numbers{std::random_device()(), static_cast<unsigned>(getpid())};
  std::FILE* stream = std::fopen("/dev/urandom", "rb");
  const bool is_read = getrandom(&numbers[2], 4, 0) == 4 &&
                       syscall(SYS_getrandom, &numbers[3], 4, 0) == 4 &&
                       read(open("/dev/urandom", O_RDONLY), &numbers[4], 4) == 4 &&
                       std::fread(&numbers[5], 4, 1, stream) == 1 &&
                       std::ifstream("/dev/random").read(reinterpret_cast<char*>(&numbers[6]), 4);
  std::fclose(stream);
  if (!is_read) return;
  for (const unsigned number : numbers) std::printf("%u\n", number);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view job = argc > 1 ? argv[1] : "";
  static GLuint pixel = 0;
  static OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, nullptr);
  OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 1);
  if (job == "waits") wait_in_every_way();
  if (job == "threads") draw_beside_helpers();
  if (job == "random") print_random_numbers();
  for (int frame = 0; frame < 3; ++frame) {
    if (job == "clocks") print_clocks();
    if (job == "clocks") usleep(1000);
    if (job == "spin") {
      const Steady::time_point start = Steady::now();
      while (Steady::now() - start < 100ms) continue;
      std::printf("%ld ", milliseconds_since(start));
    }
    glFinish();
  }
}
